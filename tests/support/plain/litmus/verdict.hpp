// A reproducer takes from these only the ones that it names.
#pragma once

#include <litmus/blocked.hpp>
#include <litmus/environment.hpp>
#include <litmus/evidence.hpp>
#include <litmus/observe.hpp>
#include <litmus/report.hpp>
#include <litmus/stop.hpp>
#include <litmus/unsupported.hpp>
