// Checks that a container has elements, and that all have one value.
#pragma once

#include <iterator>
#include <litmus/same.hpp>
#include <litmus/verdict.hpp>
#include <type_traits>
#include <vector>

namespace litmus {

template <class Container>
evidence all_equal(const Container& values, int value) {
  if (std::size(values) == 0) return {false, "there are elements", "there are none"};
  using element = std::decay_t<decltype(*std::begin(values))>;
  return same(values, std::vector<element>(std::size(values), static_cast<element>(value)));
}

}  // namespace litmus
