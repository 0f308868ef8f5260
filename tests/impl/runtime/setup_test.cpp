#include <catch2/matchers/catch_matchers_string.hpp>
#include <unordered_set>

#include "helpers.hpp"

using Catch::Matchers::ContainsSubstring;

TEST_CASE("With no driver, the error says so", "[.no-driver]") {
  CHECK(sycl::device::get_devices().empty());
  CHECK_THROWS_WITH(sycl::queue(),
                    ContainsSubstring("found no driver") && ContainsSubstring("PoCL"));
}

TEST_CASE("With a driver but no device, the error names the driver", "[.no-device]") {
  CHECK_THROWS_WITH(sycl::queue(), ContainsSubstring("Portable Computing Language has no device"));
}

TEST_CASE("An unknown personality is refused", "[.misspelt]") {
  CHECK_THROWS_WITH(sycl::queue(), ContainsSubstring("'lasy'") && ContainsSubstring("lazy"));
}

TEST_CASE("Selectors pick the best device or throw") {
  const std::vector<sycl::device> devices = sycl::device::get_devices();
  REQUIRE(devices.size() == 2);
  const auto second = [&](const sycl::device& candidate) {
    return candidate == devices[1] ? 5 : 1;
  };
  CHECK(sycl::queue(second).get_device() == devices[1]);
  CHECK(error_of([&] { sycl::queue(sycl::context(devices[0]), second); }) == sycl::errc::invalid);
  CHECK(sycl::device(sycl::cpu_selector_v).is_cpu());
  CHECK(sycl::device(sycl::aspect_selector(sycl::aspect::usm_host_allocations)) == devices[0]);
  CHECK(error_of([] { sycl::queue{sycl::gpu_selector_v}; }) == sycl::errc::runtime);
}

TEST_CASE("Queues share the default context, and refuse a device from outside theirs") {
  const std::vector<sycl::device> devices = sycl::device::get_devices();
  CHECK(sycl::queue(devices[0]).get_context() == sycl::queue(devices[1]).get_context());
  const sycl::context own(devices[0]);
  CHECK(own != sycl::queue().get_context());
  CHECK(error_of([&] { sycl::queue(own, devices[1]); }) == sycl::errc::invalid);
}

TEST_CASE("Copies compare and hash as one object, and keep its properties") {
  const sycl::queue ordered{sycl::property::queue::in_order{}};
  const sycl::queue other{[](const sycl::exception_list&) {}};
  CHECK(std::unordered_set<sycl::queue>{ordered, other, ordered}.size() == 2);
  CHECK(ordered.has_property<sycl::property::queue::in_order>());
  CHECK(error_of([&] { other.get_property<sycl::property::queue::in_order>(); }) ==
        sycl::errc::invalid);
  STATIC_CHECK(sycl::is_property_of_v<sycl::property::queue::in_order, sycl::queue>);
  STATIC_CHECK_FALSE(sycl::is_property_of_v<sycl::property::no_init, sycl::queue>);
}

TEST_CASE("Ranges and ids compute element by element") {
  CHECK(sycl::range(2, 3) * 2 + sycl::range(1, 1) == sycl::range(5, 7));
  sycl::id<1> index = 6;
  index /= 2;
  CHECK(index == 3);
  CHECK(static_cast<int>(10 - index) == 7);
}
