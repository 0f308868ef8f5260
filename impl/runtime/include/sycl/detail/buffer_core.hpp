#pragma once

#include <sycl/detail/shape.hpp>
#include <sycl/property_list.hpp>

namespace sycl::detail {

// A buffer's allocator without its type.
class any_allocator {
 public:
  virtual ~any_allocator() = default;
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void deallocate(void* memory, std::size_t bytes) = 0;
  virtual std::size_t alignment() const = 0;
};

template <typename Allocator>
class allocator_model final : public any_allocator {
  using element = typename Allocator::value_type;

 public:
  explicit allocator_model(const Allocator& allocator) : allocator_(allocator) {}
  void* allocate(std::size_t bytes) override { return allocator_.allocate(count(bytes)); }
  void deallocate(void* memory, std::size_t bytes) override {
    allocator_.deallocate(static_cast<element*>(memory), count(bytes));
  }
  std::size_t alignment() const override { return alignof(element); }

 private:
  static std::size_t count(std::size_t bytes) { return (bytes - 1) / sizeof(element) + 1; }
  Allocator allocator_;
};

// The argument of set_final_data() without its type.
class destination {
 public:
  virtual ~destination() = default;
  virtual void receive(const void* data, std::size_t bytes) = 0;
};

template <typename T, typename OutputIterator>
class iterator_destination final : public destination {
 public:
  explicit iterator_destination(OutputIterator output) : output_(std::move(output)) {}
  void receive(const void* data, std::size_t bytes) override {
    for (std::size_t i = 0; i < bytes / sizeof(T); ++i, ++output_) {
      *output_ = static_cast<const T*>(data)[i];
    }
  }

 private:
  OutputIterator output_;
};

// Which constructor made a buffer, and from what.
struct buffer_source {
  enum class kind { range, pointer, container, shared_pointer, iterators };

  kind origin = kind::range;
  const void* data = nullptr;
  bool writable = false;
  std::shared_ptr<const void> owner = nullptr;
};

// What `buffer` does that needs neither its element type nor its dimensions.
class buffer_core {
 public:
  // Takes ownership of `allocator`.
  buffer_core(buffer_source source, const range<3>& extent, std::size_t element_size,
              bool const_elements, any_allocator* allocator, const property_list& properties);
  buffer_core(const buffer_core& other);
  buffer_core(buffer_core&& other) noexcept;
  buffer_core& operator=(const buffer_core& other);
  buffer_core& operator=(buffer_core&& other) noexcept;
  ~buffer_core();

  buffer_core sub_buffer(const id<3>& base, const range<3>& extent) const;
  buffer_core reinterpret(const range<3>& extent, std::size_t element_size) const;

  const range<3>& extent() const { return extent_; }
  std::size_t element_size() const { return element_size_; }
  std::size_t size() const noexcept;
  std::size_t byte_size() const noexcept;
  bool is_sub_buffer() const;
  const property_list& properties() const;
  const std::shared_ptr<buffer_state>& state() const { return state_; }

  void set_final_data(std::nullptr_t);
  void set_final_data(void* memory);
  void set_final_data(std::weak_ptr<void> memory);
  void set_final_data(std::unique_ptr<destination> output);
  void set_write_back(bool flag);

 private:
  std::shared_ptr<buffer_state> state_;
  range<3> extent_;
  std::size_t element_size_;
};

}  // namespace sycl::detail
