#include <sycl/context.hpp>
#include <sycl/exception.hpp>

namespace sycl {
namespace {

class category final : public std::error_category {
  const char* name() const noexcept override { return "sycl"; }
  std::string message(int value) const override { return "SYCL error " + std::to_string(value); }
};

}  // namespace

const std::error_category& sycl_category() noexcept {
  static const category instance;
  return instance;
}

std::error_code make_error_code(errc code) noexcept {
  return {static_cast<int>(code), sycl_category()};
}

exception::exception(std::error_code code, const std::string& what)
    : code_(code), what_(std::make_shared<std::string>(what.empty() ? code.message() : what)) {}

exception::exception(std::error_code code, const char* what) : exception(code, std::string(what)) {}

exception::exception(int value, const std::error_category& category, const std::string& what)
    : exception({value, category}, what) {}

exception::exception(context origin, std::error_code code, const std::string& what)
    : exception(code, what) {
  context_ = detail::internals::state(origin);
}

exception::exception(context origin, int value, const std::error_category& category,
                     const std::string& what)
    : exception(std::move(origin), {value, category}, what) {}

const char* exception::what() const noexcept { return what_ ? what_->c_str() : ""; }

context exception::get_context() const {
  if (!context_) throw exception(errc::invalid, "This exception has no context");
  return detail::internals::make<context>(context_);
}

}  // namespace sycl
