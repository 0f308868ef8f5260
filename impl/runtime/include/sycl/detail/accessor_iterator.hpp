#pragma once

#include <sycl/detail/shape.hpp>

#include <iterator>

namespace sycl::detail {

// Walks an accessor's elements in row-major order, skipping those outside its range.
template <typename T>
class accessor_iterator {
  using self = accessor_iterator;

 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  accessor_iterator() = default;
  accessor_iterator(const window* elements, difference_type position)
      : elements_(elements), position_(position) {}
  template <typename U, only_if<std::is_same_v<const U, T>> = 0>
  accessor_iterator(const accessor_iterator<U>& other)
      : elements_(other.elements_), position_(other.position_) {}

  T* operator->() const {
    return reinterpret_cast<T*>(elements_->at(delinearize(position_, elements_->extent)));
  }
  T& operator*() const { return *operator->(); }
  T& operator[](difference_type n) const { return *(*this + n); }

  self& operator+=(difference_type n) { return *this = *this + n; }
  self& operator-=(difference_type n) { return *this = *this - n; }
  self& operator++() { return *this += 1; }
  self& operator--() { return *this -= 1; }
  self operator++(int) { return {elements_, position_++}; }
  self operator--(int) { return {elements_, position_--}; }

  friend self operator+(self it, difference_type n) { return {it.elements_, it.position_ + n}; }
  friend self operator+(difference_type n, self it) { return it + n; }
  friend self operator-(self it, difference_type n) { return it + -n; }
  friend difference_type operator-(self a, self b) { return a.position_ - b.position_; }
  friend bool operator==(self a, self b) { return a.position_ == b.position_; }
  friend bool operator!=(self a, self b) { return a.position_ != b.position_; }
  friend bool operator<(self a, self b) { return a.position_ < b.position_; }
  friend bool operator>(self a, self b) { return a.position_ > b.position_; }
  friend bool operator<=(self a, self b) { return a.position_ <= b.position_; }
  friend bool operator>=(self a, self b) { return a.position_ >= b.position_; }

 private:
  const window* elements_ = nullptr;
  difference_type position_ = 0;
  friend accessor_iterator<const T>;
};

}  // namespace sycl::detail
