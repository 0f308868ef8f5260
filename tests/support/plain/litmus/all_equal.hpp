// The plain twin of all_equal.
#pragma once

#include <algorithm>
#include <iterator>

namespace litmus {

template <class Values> bool all_equal(const Values& all, int value) {
  return std::size(all) && std::all_of(std::begin(all), std::end(all),
                                       [=](auto each) { return each == decltype(each)(value); });
}

}  // namespace litmus
