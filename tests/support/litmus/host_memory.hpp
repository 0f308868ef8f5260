// A container at a known distance from the start of a page, with guards on both sides.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace litmus {

template <class T>
class host_memory {
 public:
  using value_type = T;

  host_memory(std::size_t size, int first, std::size_t skew)
      : size_{size}, bytes_(size * sizeof(T) + 3 * page + skew, guard) {
    const auto address = reinterpret_cast<std::uintptr_t>(bytes_.data());
    start_ = 2 * page - address % page + skew;
    for (T& element : *this) element = first++;
  }

  host_memory(const host_memory&) = delete;
  host_memory& operator=(const host_memory&) = delete;

  std::size_t size() const { return size_; }
  T* data() { return reinterpret_cast<T*>(&bytes_[start_]); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  T& operator[](std::size_t n) { return data()[n]; }
  const T* data() const { return reinterpret_cast<const T*>(&bytes_[start_]); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  const T& operator[](std::size_t n) const { return data()[n]; }

  bool has_intact_guards() const {
    static const std::vector<unsigned char> intact(page, guard);
    return std::memcmp(&bytes_[start_ - page], intact.data(), page) == 0 &&
           std::memcmp(end(), intact.data(), page) == 0;
  }

 private:
  static constexpr std::size_t page = 4096;
  static constexpr unsigned char guard = 0xA5;

  std::size_t size_;
  std::size_t start_;
  std::vector<unsigned char> bytes_;
};

}  // namespace litmus
