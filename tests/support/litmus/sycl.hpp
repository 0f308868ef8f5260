// What every SYCL case gets. Each other helper comes with the header of its name.
#pragma once

#include <litmus/control.hpp>
#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>
