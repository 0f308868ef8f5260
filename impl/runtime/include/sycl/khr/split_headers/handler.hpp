#pragma once

#include <sycl/handler.hpp>
#include <sycl/version.hpp>
