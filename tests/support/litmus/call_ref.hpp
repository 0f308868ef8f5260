// Refers to a case's lambda, so that a helper which takes one is compiled once, not for each case.
// A std::function would cost more to compile than it saves.
#pragma once

namespace litmus {

template <class Result>
class call_ref {
 public:
  template <class Call>
  call_ref(const Call& call) : call_{&call}, run_{run<Call>} {}

  Result operator()() const { return run_(call_); }

 private:
  template <class Call>
  static Result run(const void* call) {
    return static_cast<Result>((*static_cast<const Call*>(call))());
  }

  const void* call_;
  Result (*run_)(const void*);
};

}  // namespace litmus
