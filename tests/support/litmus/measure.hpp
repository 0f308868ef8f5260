// Kernels that capture an accessor and note what it says of itself, touching no element.
#pragma once

#include <litmus/contents.hpp>
#include <litmus/verdict.hpp>
#include <string>
#include <sycl/sycl.hpp>
#include <type_traits>

namespace litmus {

enum note : int { did_not_run, is_empty, is_not_empty };

inline sycl::buffer<int> blank_notes() {
  sycl::buffer<int> notes{sycl::range<1>{1}};
  fill_on_host(notes, did_not_run);
  return notes;
}

inline evidence saw_empty(sycl::buffer<int>& notes) {
  const int note = contents(notes)[0];
  return {note == is_empty, "the command runs and finds the accessor empty",
          note == did_not_run ? "it did not run" : "it found elements"};
}

struct by_size {
  template <class Accessor>
  static note ask(const Accessor& accessor) {
    return accessor.size() == 0 ? is_empty : is_not_empty;
  }
};

struct by_iterators {
  template <class Accessor>
  static note ask(const Accessor& a) {
    const bool forward = a.begin() == a.end() && a.cbegin() == a.cend() && !(a.begin() != a.end());
    const bool reverse = a.rbegin() == a.rend() && a.crbegin() == a.crend();
    return forward && reverse && a.end() - a.begin() == 0 ? is_empty : is_not_empty;
  }
};

// The subject is an argument on both sides of a real accessor, so a skipped one shows.
template <class Question, class Subject, class Notes>
struct measurement {
  Subject before;
  Notes notes;
  Subject after;

  void operator()() const {
    notes[0] = Question::ask(before) == is_empty ? Question::ask(after) : is_not_empty;
  }
};

template <class Question, class Subject>
auto measuring(sycl::handler& cgh, const Subject& subject, sycl::buffer<int>& notes) {
  const sycl::accessor out{notes, cgh, sycl::write_only};
  return measurement<Question, Subject, std::decay_t<decltype(out)>>{subject, out, subject};
}

template <class Question = by_size, class Subject>
void measure_in_kernel(sycl::handler& cgh, const Subject& subject, sycl::buffer<int>& notes) {
  cgh.single_task([measure = measuring<Question>(cgh, subject, notes)] { measure(); });
}

template <class Question = by_size, class Subject>
void measure_over_range(sycl::handler& cgh, const Subject& subject, sycl::buffer<int>& notes) {
  const auto measure = measuring<Question>(cgh, subject, notes);
  cgh.parallel_for(sycl::range<1>{1}, [=](sycl::id<1>) { measure(); });
}

template <class Question = by_size, class Subject>
void measure_over_nd_range(sycl::handler& cgh, const Subject& subject, sycl::buffer<int>& notes) {
  const auto measure = measuring<Question>(cgh, subject, notes);
  cgh.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) { measure(); });
}

}  // namespace litmus
