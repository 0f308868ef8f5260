// What a random program throws on purpose.
#pragma once

#include <exception>

namespace litmus::explore {

struct planned_error : std::exception {};

}  // namespace litmus::explore
