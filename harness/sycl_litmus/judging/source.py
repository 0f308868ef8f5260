"""Which expectations a command uses."""

from pathlib import Path

from sycl_litmus.judging.editing import Draft
from sycl_litmus.judging.expectations import Expectation, load_expectations
from sycl_litmus.planning.options import Options
from sycl_litmus.profiles.profile import Profile
from sycl_litmus.system.paths import PACKAGE, SUITE
from sycl_litmus_common.errors import UsageError
from sycl_litmus_gen.model import Catalogue


def expectations_file(options: Options, profile: Profile) -> Path | None:
    return options.expected or (Path(profile.expected) if profile.expected else None)


def expectations_for(options: Options, profile: Profile, catalogue: Catalogue) -> list[Expectation]:
    """Fails now, rather than after a long run, if the file is to be updated and cannot be."""
    path = expectations_file(options, profile)
    if options.update_expected:
        if not path or (SUITE.is_relative_to(PACKAGE) and path.is_relative_to(SUITE)):
            raise UsageError("--update-expected needs a file of yours: add --expected FILE")
        found = load_expectations(path, catalogue) if path.exists() else []
        Draft(path)
        return found
    return load_expectations(path, catalogue) if path else []
