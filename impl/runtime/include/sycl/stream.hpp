#pragma once

#include <sycl/item.hpp>
#include <sycl/property_list.hpp>

#include <string>

namespace sycl {

enum class stream_manipulator {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat
};

inline constexpr auto flush = stream_manipulator::flush;
inline constexpr auto dec = stream_manipulator::dec;
inline constexpr auto hex = stream_manipulator::hex;
inline constexpr auto oct = stream_manipulator::oct;
inline constexpr auto noshowbase = stream_manipulator::noshowbase;
inline constexpr auto showbase = stream_manipulator::showbase;
inline constexpr auto noshowpos = stream_manipulator::noshowpos;
inline constexpr auto showpos = stream_manipulator::showpos;
inline constexpr auto endl = stream_manipulator::endl;
inline constexpr auto fixed = stream_manipulator::fixed;
inline constexpr auto scientific = stream_manipulator::scientific;
inline constexpr auto hexfloat = stream_manipulator::hexfloat;
inline constexpr auto defaultfloat = stream_manipulator::defaultfloat;

namespace detail {
struct stream_state;
struct precision {
  int digits;
};
struct width {
  int characters;
};
}  // namespace detail

inline detail::precision setprecision(int digits) { return {digits}; }
inline detail::width setw(int characters) { return {characters}; }

// What a kernel prints reaches standard output at a flush, or when the last copy goes.
class stream : public detail::handle<stream, detail::stream_state>,
               public detail::property_owner<stream> {
 public:
  stream(std::size_t total_size, std::size_t work_item_size, handler& group,
         const property_list& properties = {});

  std::size_t size() const noexcept;
  std::size_t get_size() const { return size(); }
  std::size_t get_work_item_buffer_size() const;
  std::size_t get_max_statement_size() const { return get_work_item_buffer_size(); }

  template <typename T>
  friend const stream& operator<<(const stream& out, const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      out.put(static_cast<double>(value));
    } else if constexpr (std::is_integral_v<T> && sizeof(T) > 1) {
      using widest = std::conditional_t<std::is_signed_v<T>, long long, unsigned long long>;
      out.put(static_cast<widest>(value));
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      out.put(static_cast<char>(value));
    } else {
      out.put(value);
    }
    return out;  // NOLINT(bugprone-return-const-ref-from-parameter): SYCL sets this signature.
  }

 private:
  void put(bool value) const;
  void put(char value) const;
  void put(long long value) const;
  void put(unsigned long long value) const;
  void put(double value) const;
  void put(const char* text) const;
  void put(const void* address) const;
  void put(stream_manipulator manipulator) const;
  void put(detail::precision wanted) const;
  void put(detail::width wanted) const;
  template <typename Derived, int Dimensions>
  void put(const detail::coordinates<Derived, Dimensions>& values) const {
    for (int d = 0; d < Dimensions; ++d) *this << (d == 0 ? "{" : ", ") << values[d];
    put('}');
  }

  const property_list& properties() const;
  friend detail::internals;
};

}  // namespace sycl

template <>
struct std::hash<sycl::stream> : sycl::detail::identity_hash {};
