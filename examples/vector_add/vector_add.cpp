#include <sycl/sycl.hpp>

#include <iostream>
#include <vector>

int main() try {
  const std::vector<int> left{1, 2, 3, 4};
  const std::vector<int> right{10, 20, 30, 40};
  std::vector<int> sum(left.size());

  sycl::queue queue;
  {
    sycl::buffer left_buffer{left};
    sycl::buffer right_buffer{right};
    sycl::buffer sum_buffer{sum};
    queue.submit([&](sycl::handler& group) {
      const sycl::accessor a{left_buffer, group, sycl::read_only};
      const sycl::accessor b{right_buffer, group, sycl::read_only};
      const sycl::accessor c{sum_buffer, group, sycl::write_only, sycl::no_init};
      group.parallel_for(sum_buffer.get_range(), [=](sycl::id<1> i) { c[i] = a[i] + b[i]; });
    });
  }  // Destroying sum_buffer waits for the kernel and copies the results to `sum`.

  std::cout << queue.get_device().get_info<sycl::info::device::name>() << ':';
  for (const int value : sum) std::cout << ' ' << value;
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
