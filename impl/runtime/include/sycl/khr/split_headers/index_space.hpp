#pragma once

#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/version.hpp>
