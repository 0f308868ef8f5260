// The little of Catch2 that cases use, for standalone programs.
#pragma once

#include <chrono>
#include <cstdlib>
#include <exception>
#include <litmus/verdict.hpp>
#include <sstream>
#include <string>
#include <thread>
#include <type_traits>

namespace litmus::standalone {

template <class Result>
bool check(const Result& result, const std::string& expression, int line) {
  if (result) return true;
  report("failed", "line " + std::to_string(line) + ": " + expression);
  if constexpr (std::is_same_v<Result, evidence>) {
    report("  expected", result.expected);
    report("  observed", result.observed);
  }
  return false;
}

inline void stop_unless(bool held) {
  if (!held) throw stop{};
}

// Printed if the first problem arises in its scope.
struct scoped_note {
  ~scoped_note() {
    if (exit_status != status_before) report("  context", text.str());
  }

  std::ostringstream text;
  int status_before = exit_status;
};

template <class Value>
auto print_value(std::ostream& out, const Value& value, int) -> decltype(void(out << value)) {
  out << ' ' << value;
}

template <class Value>
void print_value(std::ostream& out, const Value&, long) {
  out << " {?}";
}

template <class... Values>
std::string printed_values(const Values&... values) {
  std::ostringstream text;
  (print_value(text, values, 0), ...);
  return text.str();
}

inline int run_test(void (*test)()) {
  std::thread{[] {
    std::this_thread::sleep_for(std::chrono::seconds{60});
    report("failed", "the program hangs");
    std::_Exit(exit_status);
  }}.detach();
  try {
    test();
  } catch (const stop&) {
    return exit_status;
  } catch (const std::exception& error) {
    report("failed", std::string{"it threw: "} + error.what());
  }
  return exit_status;
}

}  // namespace litmus::standalone

#define CHECK(...) litmus::standalone::check((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define CHECK_FALSE(...) CHECK(!(__VA_ARGS__))
#define REQUIRE(...) litmus::standalone::stop_unless(CHECK(__VA_ARGS__))
#define REQUIRE_FALSE(...) REQUIRE(!(__VA_ARGS__))
#define NOTE_NAMED(number, message)              \
  litmus::standalone::scoped_note note_##number; \
  note_##number.text << message  // NOLINT(bugprone-macro-parentheses)
#define NOTE_NUMBERED(number, message) NOTE_NAMED(number, message)
#define INFO(message) NOTE_NUMBERED(__LINE__, message)
#define CAPTURE(...) INFO(#__VA_ARGS__ " =" << litmus::standalone::printed_values(__VA_ARGS__))
#define FAIL(message)                        \
  do {                                       \
    INFO(message);                           \
    litmus::report("failed", "see context"); \
    throw litmus::stop{};                    \
  } while (false)
