// The plain twin of answers_at_once.
#pragma once

#include <litmus/gate.hpp>

namespace litmus {

template <class Query> bool answers_at_once(bool right, gate& closed, Query query) {
  return query() == right && query() == right && query() == right && !closed.is_open();
}

}  // namespace litmus
