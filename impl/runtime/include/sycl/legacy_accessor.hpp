#pragma once

#include <sycl/accessor.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/local_accessor.hpp>

// The deprecated spellings of host_accessor and local_accessor.
namespace sycl {

template <typename DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, Mode, target::host_buffer, IsPlaceholder>
    : public host_accessor<DataT, Dimensions, Mode> {
 public:
  using host_accessor<DataT, Dimensions, Mode>::host_accessor;
  using host_accessor<DataT, Dimensions, Mode>::operator=;
  bool is_placeholder() const { return this->core_.is_placeholder(); }
};

template <typename DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, Mode, target::local, IsPlaceholder>
    : public local_accessor<DataT, Dimensions> {
 public:
  using local_accessor<DataT, Dimensions>::local_accessor;
  using local_accessor<DataT, Dimensions>::operator=;
};

}  // namespace sycl
