// The entry point of every batch. Its reporter tells the harness what happens, as it happens.
#include <algorithm>
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <catch2/reporters/catch_reporter_streaming_base.hpp>
#include <litmus/verdict.hpp>
#include <string>

#ifdef __linux__
#include <sys/prctl.h>

#include <csignal>
#endif

namespace {

std::string field(std::string text) {
  text.resize(std::min<std::size_t>(text.size(), 900));
  for (char& c : text) c = c == '\t' ? ' ' : c;
  return text + '\t';
}

class event_reporter : public Catch::StreamingReporterBase {
 public:
  using StreamingReporterBase::StreamingReporterBase;

  static std::string getDescription() { return "One line for each event, for sycl-litmus"; }

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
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
    std::string text = field(where.file + (':' + std::to_string(where.line))) + field(context);
    switch (result.getResultType()) {
      case Catch::ResultWas::FatalErrorCondition:
        return litmus::report("signal", message);
      case Catch::ResultWas::ThrewException:
        text += field("no exception") + field("it threw: " + message);
        break;
      case Catch::ResultWas::ExplicitFailure:
        text += field("") + field(message);
        break;
      default:
        text += field(result.getExpression()) + field(result.getExpandedExpression());
    }
    litmus::report("failed", text);
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    litmus::report("end", std::to_string(stats.totals.assertions.total()));
  }
};

}  // namespace

CATCH_REGISTER_REPORTER("litmus", event_reporter)

int main(int argc, char** argv) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // A hung case must not outlive a killed harness.
#endif
  return Catch::Session{}.run(argc, argv);
}
