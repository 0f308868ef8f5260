// A reproducer takes from these only the ones that it names, and has no controls.
#pragma once

#include <litmus/eventually.hpp>
#include <litmus/grace.hpp>
#include <litmus/patience.hpp>
#include <litmus/tick.hpp>
