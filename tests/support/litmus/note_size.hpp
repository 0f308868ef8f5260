// A kernel or host task that writes down how many elements an accessor has, and touches none.
#pragma once

namespace litmus {

// The accessor is an argument on both sides of the real one, so that a skipped argument shows.
template <class Accessor, class Out>
struct note_size {
  note_size(const Accessor& subject, const Out& out) : before{subject}, out{out}, after{subject} {}

  void operator()() const { out[0] = before.size() != 0 ? before.size() : after.size(); }

  Accessor before;
  Out out;
  Accessor after;
};

}  // namespace litmus
