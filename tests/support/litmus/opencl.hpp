// What every OpenCL case gets. Each other helper comes with the header of its name.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>

#include <litmus/control.hpp>
#include <litmus/verdict.hpp>
