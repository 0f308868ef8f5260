// What every SYCL case can use.
#pragma once

#include <litmus/commands.hpp>
#include <litmus/contents.hpp>
#include <litmus/control.hpp>
#include <litmus/gate.hpp>
#include <litmus/queues.hpp>
#include <litmus/thread.hpp>
#include <litmus/verdict.hpp>
#include <optional>
#include <sycl/sycl.hpp>
#include <vector>
