// The plain twin of given.
#pragma once

namespace litmus {

template <class SetUp> void given(SetUp set_up) { set_up(); }

}  // namespace litmus
