// Compares the elements of two containers.
#pragma once

#include <cstddef>
#include <iterator>
#include <litmus/host_memory.hpp>
#include <litmus/verdict.hpp>
#include <string>

namespace litmus {

template <class Actual, class Expected>
evidence same(const Actual& actual, const Expected& expected) {
  if (std::size(actual) != std::size(expected)) {
    return {false, "there are " + std::to_string(std::size(expected)) + " elements",
            "there are " + std::to_string(std::size(actual))};
  }
  auto element = std::begin(actual);
  std::size_t n = 0;
  for (const auto& wanted : expected) {
    if (*element != wanted) {
      return {false, "element " + std::to_string(n) + " is " + std::to_string(+wanted),
              "it is " + std::to_string(+*element)};
    }
    ++element, ++n;
  }
  return {true, "every element is as expected", ""};
}

template <class T, class Expected>
evidence same(const host_memory<T>& actual, const Expected& expected) {
  if (actual.has_intact_guards()) return same<host_memory<T>, Expected>(actual, expected);
  return {false, "the memory around the elements is left alone", "it was overwritten"};
}

}  // namespace litmus
