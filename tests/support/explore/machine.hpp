// Runs the operations of one random program.
#pragma once

#include <algorithm>
#include <explore/buffers.hpp>
#include <explore/fields.hpp>
#include <explore/operands.hpp>
#include <list>
#include <litmus/control.hpp>
#include <litmus/explore/error_counter.hpp>
#include <litmus/explore/gate_set.hpp>
#include <litmus/is_complete.hpp>
#include <litmus/lasting.hpp>
#include <litmus/make_in_order_queue.hpp>
#include <litmus/make_queue.hpp>
#include <litmus/queue_in_second_context.hpp>
#include <litmus/queue_on_second_device.hpp>
#include <litmus/thread.hpp>
#include <map>
#include <memory>
#include <string>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus::explore {

struct do_nothing {
  void operator()() const {}
};

class machine {
 public:
  explicit machine(int grace_ticks) : gates_{grace_ticks} {}

  gate_set& gates() { return gates_; }

  // Returns what the operation shows. `step` names what it makes.
  values execute(int step, fields& in) {
    const std::string name = in.word();
    if (name == "MakeBuffer") return buffers_.make(step, in);
    if (name == "Abandon") return {buffers_.memory(in.number()).abandon()};
    if (name == "Look") return buffers_.memory(in.number()).get().values();
    if (name == "HostAccess") return host_access(step, in);
    if (name == "Inspect") return inspect(commands_.at(in.number()));
    if (name == "AskComplete") return {is_complete(commands_.at(in.number()).event)};
    if (name == "WaitQueue") return wait_queue(in);
#if LITMUS_HAS_KHR_EMPTY
    if (name == "AskEmpty") return ask_empty(queues_.at(in.number()));
#endif
#if LITMUS_HAS_KHR_EMPTY && LITMUS_HAS_KHR_FLUSH
    if (name == "PollEmpty") return poll_empty(queues_.at(in.number()).queue);
#endif
    execute_silent(name, step, in);
    return {};
  }

  // Leaves nothing running, wherever the program stopped.
  void finish() {
    gates_.open_all();
    waiters_.clear();
    for (auto& each : queues_) each.second.queue.wait_and_throw();
  }

 private:
  struct watched_queue {
    sycl::queue queue;
    error_counter errors;
  };

  void execute_silent(const std::string& name, int step, fields& in) {
    if (name == "Submit")
      return in.flag() ? thread{[&] { submit(step, in); }}.join() : submit(step, in);
    if (name == "MakeQueue") return make_queue(step, in.word());
    if (name == "CopyQueue") return void(queues_.emplace(step, queues_.at(in.number())));
    if (name == "CopyBuffer") return buffers_.copy(step, in);
    if (name == "MoveBuffer") return buffers_.move(step, in);
    if (name == "Destroy") return buffers_.destroy(step, in);
    if (name == "Overwrite") return overwrite(buffers_.memory(in.number()).get());
    if (name == "MakePlaceholder") return make_placeholder(step, in);
    if (name == "DropPlaceholder") return void(placeholders_.erase(in.number()));
    if (name == "CloseGate") return gates_.close(step, in.flag());
    if (name == "OpenGate") return gates_.open(in.number());
    if (name == "WaitEvent") return commands_.at(in.number()).event.wait();
    if (name == "WaitElsewhere") return wait_elsewhere(queues_.at(in.number()).queue);
#if LITMUS_HAS_REINTERPRET
    if (name == "Reinterpret") return buffers_.reinterpret(step, in);
#endif
#if LITMUS_HAS_SUB_BUFFER
    if (name == "MakeSubBuffer") return buffers_.make_sub_buffer(step, in);
#endif
#if LITMUS_HAS_FINAL_DATA
    if (name == "SetFinalData") return buffers_.set_final_data(step, in);
#endif
#if LITMUS_HAS_WRITE_BACK
    if (name == "SetWriteBack") {
      return buffers_.visit(in.number(), [&](auto& buffer) { buffer.set_write_back(in.flag()); });
    }
#endif
#if LITMUS_HAS_KHR_FLUSH
    if (name == "Flush") return queues_.at(in.number()).queue.khr_flush();
#endif
    left_out(name);
  }

  static void overwrite(host_array& host) { std::fill(host.begin(), host.end(), blank); }

  void make_queue(int step, const std::string& kind) {
    const error_counter errors;
    const auto add = [&](sycl::queue queue) {
      queues_.emplace(step, watched_queue{queue, errors});
    };
    if (kind == "plain") add(lasting(sycl::queue{device(), errors}));
    if (kind == "in-order") add(make_in_order_queue());
    if (kind == "second-context") add(queue_in_second_context());
    if (kind == "second-device") add(queue_on_second_device());
  }

  void make_placeholder(int step, fields& in) {
    const access_fields access{in};
    placeholders_[step] = make_operand(buffers_, access, in.flag(), nullptr);
  }

  values host_access(int step, fields& in) {
    const access_fields access{in};
    const bool keep = in.flag();
    const bool opens_first = in.flag();
    return buffers_.visit(access.buffer, [&](auto& buffer) {
      using type = std::decay_t<decltype(buffer)>;
      using element = typename type::value_type;
      return with_mode<element>(access.mode, [&](auto constant) {
        constexpr sycl::access_mode mode = decltype(constant)::value;
        using accessor = sycl::host_accessor<element, dimensions_of<type>, mode>;
        const auto data = make_accessor<accessor>(buffer, access);
        values seen;
        if constexpr (mode != sycl::access_mode::write) seen = values_in(data);
        if constexpr (mode == sycl::access_mode::write) store(data, stored_value(step));
        if constexpr (mode == sycl::access_mode::read_write) blend(data, stored_value(step));
        if (keep) gates_.close_with(step, data, opens_first);
        return seen;
      });
    });
  }

  struct operand_fields {
    explicit operand_fields(fields& in)
        : access{in}, form{in.word()}, placeholder{in.number()}, spare_require{in.flag()} {}

    access_fields access;
    std::string form;
    int placeholder;
    bool spare_require;
  };

  void submit(int step, fields& in) {
    sycl::queue& queue = queues_.at(in.number()).queue;
    command& work = commands_[step];
    work.action = in.word();
    work.value = stored_value(step);
    std::vector<operand_fields> operands;
    for (int left = in.number(); left > 0; --left) operands.emplace_back(in);
    const int gate = in.number();
    std::vector<sycl::event> after;
    for (const int earlier : in.numbers()) after.push_back(commands_.at(earlier).event);
    if (work.action == "memcpy") work.host = {blank};
    if (in.flag()) {
      work.event = operands.empty()
                       ? shortcut(queue, work, after)
                       : placeholders_.at(operands[0].placeholder)->use_in_shortcut(queue, work);
      return;
    }
    work.event = queue.submit([&](sycl::handler& cgh) {
      if (work.action == "blocking-task") {
        work.barrier = gates_.barrier(gate);
      } else if (gate != none) {
        gates_.hold(gate, cgh);
      }
      for (const sycl::event& earlier : after) cgh.depends_on(earlier);
      std::vector<std::shared_ptr<operand>> made;
      made.reserve(operands.size());
      for (const operand_fields& each : operands) made.push_back(bind(each, work, cgh));
      made.empty() ? use_no_accessor(cgh, work) : made.front()->use(cgh, work);
    });
  }

  static bool on_host(const command& work) { return work.action.find("task") != std::string::npos; }

  std::shared_ptr<operand> bind(const operand_fields& in, const command& work, sycl::handler& cgh) {
    std::shared_ptr<operand> made;
    if (in.form == "placeholder") {
      made = placeholders_.at(in.placeholder);
      made->require(cgh);
    } else {
      made = make_operand(buffers_, in.access, on_host(work), in.form == "bound" ? &cgh : nullptr);
    }
    if (in.form == "replaced") made->replace_with_default();
    if (in.spare_require) made->require(cgh);
    return made;
  }

  static void use_no_accessor(sycl::handler& cgh, command& work) {
    if (work.action == "memcpy") return cgh.memcpy(work.host.data(), &work.value, sizeof(int));
    if (work.action == "throwing-task")
      return launch<true>(cgh, work, [] { throw planned_error{}; });
    on_host(work) ? launch<true>(cgh, work, do_nothing{}) : launch<false>(cgh, work, do_nothing{});
  }

  static sycl::event shortcut(sycl::queue& queue, command& work,
                              const std::vector<sycl::event>& after) {
    if (work.action == "kernel") return queue.single_task(after, do_nothing{});
    return queue.memcpy(work.host.data(), &work.value, sizeof(int), after);
  }

  static values inspect(command& work) {
    if (work.result) return contents(*work.result);
    work.event.wait();
    return work.host;
  }

  values wait_queue(fields& in) {
    watched_queue& waited = queues_.at(in.number());
    in.flag() ? waited.queue.wait_and_throw() : waited.queue.wait();
    return {*waited.errors.count};
  }

  void wait_elsewhere(sycl::queue queue) {
    waiters_.emplace_back([queue]() mutable { queue.wait(); });
    tick();  // Time to get into wait(). Nothing relies on it.
  }

#if LITMUS_HAS_KHR_EMPTY
  static values ask_empty(watched_queue& asked) {
    const int before = *asked.errors.count;
    const bool empty = asked.queue.khr_empty();
    return {empty, *asked.errors.count - before};
  }
#endif

#if LITMUS_HAS_KHR_EMPTY && LITMUS_HAS_KHR_FLUSH
  values poll_empty(sycl::queue& queue) {
    queue.khr_flush();
    return {eventually([&] { return queue.khr_empty(); }, gates_.ticks_for_all())};
  }
#endif

  // Each outlives those below it.
  std::map<int, watched_queue> queues_;
  buffer_table buffers_;
  std::map<int, command> commands_;
  std::map<int, std::shared_ptr<operand>> placeholders_;
  std::list<thread> waiters_;
  gate_set gates_;
};

}  // namespace litmus::explore
