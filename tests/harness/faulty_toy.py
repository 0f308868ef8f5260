"""One build of a toy implementation that misbehaves as its environment says."""

import os

from toy_suite import DEVICE, ToySuite

# $FAULT is a mode, then perhaps a colon and the one case that has it. The probe is case 0.
IMPLEMENTATION = r"""#pragma once
#include <csignal>
#include <stdexcept>
inline int count_runs();
inline bool touched = false;
inline void say() { std::fprintf(stderr, "%s\n", litmus::environment("TEXT").c_str()); }
inline void hang() { for (;;) pause(); }
inline bool works(int n) {
  const auto is = [n](const std::string& mode) {
    const std::string fault = litmus::environment("FAULT");
    return fault == mode + ':' + std::to_string(n) || (fault == mode && n > 0);
  };
  if (is("throw")) throw std::runtime_error{litmus::environment("TEXT")};
  if (is("abort")) say(), std::abort();
  if (is("killed")) raise(SIGKILL);
  if (is("say") || is("say-wrong")) say();
  if (is("abort-at-exit")) std::atexit([] { say(), std::abort(); });
  if (is("status-at-exit")) std::atexit([] { say(), _exit(23); });
  if (is("hang-at-exit")) std::atexit(hang);
  if (is("together-at-exit") && std::exchange(touched, true)) std::atexit(std::abort);
  if (is("daemon") && fork() == 0) setsid(), close(1), close(2), hang();
  if (is("daemon")) usleep(100000);
  if (is("hang")) count_runs(), hang();
  if (is("hang-once") && count_runs() == 1) hang();
  if (is("abort-once") && count_runs() == 1) std::abort();
  if (is("abort-in-control") && count_runs() == 1) litmus::control([] { std::abort(); });
  if (is("abort-often") && count_runs() % 4 != 0) std::abort();
  return !(is("wrong") || is("say-wrong") || (is("tenth") && count_runs() % 10 == 0));
}
"""
SLOW_CONTROL = """litmus::control([] { usleep(150000); });
litmus::eventually([] { return false; }, 3 * litmus::patience());
litmus::blocked("a gate expired");"""
RULES = {
    "api.works": ('axes = ["n"]\n[axis]\nn = ["1", "2", "3"]', "CHECK(works({{ n }}));"),
    "slow.control": ("", SLOW_CONTROL),
}
PROBES = {"device": ("", DEVICE + "\nCHECK(works(0));")}


class FaultyToy(ToySuite):
    def __init__(self, root):
        super().__init__(root, RULES, PROBES, "#include <utility>\n" + IMPLEMENTATION)

    def under(self, fault, *arguments, text="", **variables):
        """Runs the three cases. Returns the exit status and the output."""
        (self.root / "runs").unlink(missing_ok=True)
        environment = os.environ | {"FAULT": fault, "TEXT": text} | variables
        return self.run("api.works", *arguments, env=environment)

    def variant(self, keys="", environment=""):
        """The options for a profile with more in it, and the same build folder."""
        text = f'name = "toy"\n{keys}\n{(self.root / "toy.toml").read_text()}{environment}'
        (self.root / "variant.toml").write_text(text)
        return "--impl", "variant.toml"

    def reports(self):
        return [path.read_text() for path in (self.root / "litmus-report").iterdir()]

    def ids(self):
        return list(self.verdicts())
