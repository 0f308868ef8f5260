// The entry point of every batch. Its reporter tells the harness what happens, as it happens.
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <catch2/reporters/catch_reporter_streaming_base.hpp>
#include <csignal>
#include <cstdlib>
#include <litmus/control.hpp>
#include <litmus/verdict.hpp>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace {

std::string field(std::string text) {
  text.resize(std::min<std::size_t>(text.size(), 900));
  for (char& c : text) c = c == '\t' ? ' ' : c;
  return text + '\t';
}

// Catch2 installs signal handlers around each case, and then puts back the ones that it found.
// Some drivers page memory in through SIGSEGV, so the implementation's must stay, whenever it
// installs them. The harness reads a crash from the exit status.
class signal_handlers {
 public:
  void save() {
    for (std::size_t n = 0; n < taken_over.size(); ++n) {
      sigaction(taken_over[n], nullptr, &actions_[n]);
    }
    sigaltstack(nullptr, &stack_);
  }

  void restore() const {
    for (std::size_t n = 0; n < taken_over.size(); ++n) {
      sigaction(taken_over[n], &actions_[n], nullptr);
    }
    sigaltstack(&stack_, nullptr);
  }

 private:
  static constexpr std::array taken_over{SIGINT, SIGILL, SIGFPE, SIGSEGV, SIGTERM, SIGABRT};
  std::array<struct sigaction, taken_over.size()> actions_{};
  stack_t stack_{};
} own_handlers;

class event_reporter : public Catch::StreamingReporterBase {
 public:
  using StreamingReporterBase::StreamingReporterBase;

  static std::string getDescription() { return "One line for each event, for sycl-litmus"; }

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    own_handlers.save();
    litmus::control_ticks = 0;
    unwound_check_.clear();
    litmus::report("start", test.name);
  }

  void assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return;
    const Catch::SourceLineInfo where = result.getSourceInfo();
    std::string context;
    for (const Catch::MessageInfo& info : stats.infoMessages) {
      if (info.type == Catch::ResultWas::Info) context += info.message + '\n';
    }
    const std::string message{result.getMessage()};
    const std::string place =
        field(where.file + (':' + std::to_string(where.line))) + field(context);
    switch (result.getResultType()) {
      case Catch::ResultWas::FatalErrorCondition:
        return litmus::report("signal", message);
      case Catch::ResultWas::ThrewException:
        return report_exception(place, message);
      case Catch::ResultWas::ExplicitFailure:
        return litmus::report("failed", place + field("") + field(message));
      default:
        return litmus::report("failed", place + field(result.getExpression()) +
                                            field(result.getExpandedExpression()));
    }
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    own_handlers.restore();
    if (!unwound_check_.empty()) report_exception("", "an exception that the case caught");
    litmus::report("end", std::to_string(stats.totals.assertions.total()));
  }

 private:
  // An exception in a check arrives twice: first with its place alone, then with its text alone.
  void report_exception(const std::string& place, const std::string& message) {
    if (message.find("CATCH_CONFIG_FAST_COMPILE") != std::string::npos) {
      unwound_check_ = place;
      return;
    }
    const std::string check = std::exchange(unwound_check_, {});
    litmus::report("threw", (check.empty() ? place : check) + field("no exception") +
                                field("it threw: " + message));
  }

  std::string unwound_check_;
};

// A hung case must not outlive a killed harness, even with a runner between the two.
void end_when_nobody_reads() {
  std::thread{[] {
    pollfd output{STDOUT_FILENO, 0, 0};
    while (poll(&output, 1, -1) < 1) {
    }
    if ((output.revents & POLLNVAL) == 0) kill(getpid(), SIGKILL);
  }}.detach();
}

// The harness checks that a runner passed these on. Only the suite's own values are no secret.
void echo_variables(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const char* value = std::getenv(name.c_str());
    const bool is_ours = name.rfind("SYCL_LITMUS_", 0) == 0;
    if (value != nullptr) litmus::report("has", name + '=' + (is_ours ? value : ""));
  }
}

class case_invoker : public Catch::ITestInvoker {
 public:
  explicit case_invoker(void (*body)()) : body_{body} {}

  void invoke() const override {
    struct with_own_handlers {
      with_own_handlers() { own_handlers.restore(); }
      ~with_own_handlers() { own_handlers.save(); }
    } const scope;
    body_();
  }

 private:
  void (*body_)();
};

}  // namespace

// What TEST_CASE expands to, compiled once instead of for each case.
bool litmus_add_case(const char* name, const char* file, void (*body)()) {
  const Catch::AutoReg added{Catch::Detail::make_unique<case_invoker>(body), {file, 1}, {}, {name}};
  return true;
}

CATCH_REGISTER_REPORTER("litmus", event_reporter)

int main(int argc, char** argv) {
  end_when_nobody_reads();
  static auto* const token = new std::string;  // Events may come after the statics have gone.
  std::vector<std::string> variables;
  Catch::Session session;
  session.cli(session.cli() | Catch::Clara::Opt{*token, "token"}["--token"]("marks each event") |
              Catch::Clara::Opt{variables, "name"}["--echo"]("a variable that should be set"));
  if (const int status = session.applyCommandLine(argc, argv)) return status;
  litmus::event_token = token->c_str();
  echo_variables(variables);
  litmus::report("begin", "");
  const int status = session.run();
  litmus::report("exit", std::to_string(status));
  return status;
}
