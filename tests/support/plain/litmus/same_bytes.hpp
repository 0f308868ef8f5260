// The plain twin of same_bytes.
#pragma once

namespace litmus {

template <class Bytes> bool same_bytes(const Bytes& a, const Bytes& b) { return a == b; }

}  // namespace litmus
