// What a gate holds commands back with. Each kind is a header in litmus/gates/.
#pragma once

#include <litmus/verdict.hpp>
#include <map>
#include <memory>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus {

// No command can read buffer() while the result of lock() lives.
class latch {
 public:
  virtual ~latch() = default;
  virtual std::shared_ptr<void> lock() = 0;
  virtual sycl::buffer<int>& buffer() = 0;

  // For a latch that cannot be released, and lets go by itself.
  virtual bool runs_out() const { return false; }
  virtual bool has_run_out() { return false; }
  virtual void wait_out() {}

  void hold(sycl::handler& cgh) {
    [[maybe_unused]] const sycl::accessor<int, 1, sycl::access_mode::read> needed{buffer(), cgh};
  }
};

// The kinds in this program. Only those that compile are here, and the harness picks one that
// holds.
struct latch_kinds {
  std::map<std::string, std::unique_ptr<latch> (*)()> makers;
  std::string usual = "host-accessor";

  static latch_kinds& all() {
    static auto* const kinds = new latch_kinds;
    return *kinds;
  }

  template <class Latch>
  static bool offer(const std::string& name) {
    all().makers[name] = []() -> std::unique_ptr<latch> { return std::make_unique<Latch>(); };
    if (name != "host-accessor") all().usual = name;
    return true;
  }
};

inline std::unique_ptr<latch> make_latch() {
  std::string name = environment("SYCL_LITMUS_GATE");
  if (name.empty()) name = latch_kinds::all().usual;
  const auto maker = latch_kinds::all().makers.find(name);
  if (maker == latch_kinds::all().makers.end()) blocked("the gate '" + name + "' does not compile");
  return maker->second();
}

}  // namespace litmus
