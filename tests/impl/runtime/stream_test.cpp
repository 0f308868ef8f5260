#include <iostream>
#include <sstream>

#include "helpers.hpp"

TEST_CASE("A stream prints what a kernel writes, in the format that it asks for") {
  std::ostringstream printed;
  std::streambuf* const terminal = std::cout.rdbuf(printed.rdbuf());
  sycl::queue()
      .submit([](sycl::handler& group) {
        const sycl::stream out(256, 64, group);
        group.single_task([=] { out << true << ' ' << sycl::hex << 255 << " ok" << sycl::endl; });
      })
      .wait();
  std::cout.rdbuf(terminal);
  CHECK(printed.str() == "true ff ok\n");
}
