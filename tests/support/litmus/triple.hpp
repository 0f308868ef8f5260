// An element of three bytes, a size that divides no page and no vector.
#pragma once

namespace litmus {

struct triple {
  triple() = default;
  triple(int n) : low(n), middle(n >> 8), high(n >> 16) {}
  operator int() const { return low | middle << 8 | high << 16; }

  unsigned char low, middle, high;
};

}  // namespace litmus
