#pragma once

#include <sycl/legacy_accessor.hpp>
#include <sycl/properties.hpp>
#include <sycl/version.hpp>
