// Runs the operations of one random program.
#pragma once

#include <algorithm>
#include <explore/buffers.hpp>
#include <explore/fields.hpp>
#include <explore/operands.hpp>
#include <explore/queues.hpp>
#include <explore/usm.hpp>
#include <list>
#include <litmus/control.hpp>
#include <litmus/explore/gate_set.hpp>
#include <litmus/is_complete.hpp>
#include <litmus/thread.hpp>
#include <litmus/throw_error.hpp>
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
    if (name == "Peek") return usm_.peek(in.number());
    if (name == "WaitEvent") return wait(commands_.at(in.number()).event, in);
    if (name == "WaitQueue") return wait(queues_.at(in.number()), in);
#if LITMUS_HAS_EVENT_LIST
    if (name == "WaitEvents") return wait_for_list(in);
#endif
#if LITMUS_HAS_THROW_ASYNCHRONOUS
    if (name == "ThrowAsynchronous") {
      return queues_.errors_after([&] { queues_.at(in.number()).throw_asynchronous(); });
    }
#endif
#if LITMUS_HAS_KHR_EMPTY
    if (name == "AskEmpty") return ask_empty(queues_.at(in.number()));
#endif
#if LITMUS_HAS_KHR_EMPTY && LITMUS_HAS_KHR_FLUSH
    if (name == "PollEmpty") return poll_empty(queues_.at(in.number()));
#endif
    execute_silent(name, step, in);
    return {};
  }

  // Leaves nothing running, wherever the program stopped.
  void finish() {
    gates_.open_all();
    waiters_.clear();
    queues_.drain();
    usm_.free_all();
  }

 private:
  void execute_silent(const std::string& name, int step, fields& in) {
    if (name == "Submit")
      return in.flag() ? thread{[&] { submit(step, in); }}.join() : submit(step, in);
    if (name == "MakeQueue") return queues_.make(step, in.word());
    if (name == "CopyQueue") return queues_.copy(step, in.number());
    if (name == "Allocate") return usm_.allocate(step, queues_.at(in.number()), in);
    if (name == "CopyBuffer") return buffers_.copy(step, in);
    if (name == "MoveBuffer") return buffers_.move(step, in);
    if (name == "Destroy") return buffers_.destroy(step, in);
    if (name == "Overwrite") return overwrite(buffers_.memory(in.number()).get());
    if (name == "MakePlaceholder") return make_placeholder(step, in);
    if (name == "DropPlaceholder") return void(placeholders_.erase(in.number()));
    if (name == "CloseGate") return gates_.close(step, in.flag());
    if (name == "OpenGate") return gates_.open(in.number());
    if (name == "WaitElsewhere") return wait_elsewhere(queues_.at(in.number()));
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
    if (name == "Flush") return queues_.at(in.number()).khr_flush();
#endif
    left_out(name);
  }

  static void overwrite(host_array& host) { std::fill(host.begin(), host.end(), blank); }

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
        : access{in},
          form{in.word()},
          placeholder{in.number()},
          spare_require{in.flag()},
          late{in.flag()} {}

    access_fields access;
    std::string form;
    int placeholder;
    bool spare_require;
    bool late;
  };

  std::vector<sycl::event> events(fields& in) const {
    std::vector<sycl::event> listed;
    for (const int name : in.numbers()) listed.push_back(commands_.at(name).event);
    return listed;
  }

  void submit(int step, fields& in) {
    sycl::queue& queue = queues_.at(in.number());
    command& work = commands_[step];
    work.action = in.word();
    work.value = stored_value(step);
    work.byte = stored_byte(step);
    std::vector<operand_fields> operands;
    for (int left = in.number(); left > 0; --left) operands.emplace_back(in);
    const int gate = in.number();
    const std::vector<sycl::event> after = events(in);
    const bool is_shortcut = in.flag();
    const int used = std::min(in.number(), static_cast<int>(operands.size()));
    const bool listed = in.flag();
    const transfer on_usm = transfer::read(usm_, work.value, in);
    if (work.action == "throwing-task") queues_.expect_errors();
    if (is_shortcut) {
      work.event = operands.empty()
                       ? shortcut(queue, work, on_usm, after)
                       : placeholders_.at(operands[0].placeholder)->use_in_shortcut(queue, work);
      return;
    }
    work.event = queue.submit([&](sycl::handler& cgh) {
      if (work.action == "blocking-task") {
        work.barrier = gates_.barrier(gate);
      } else if (gate != none) {
        gates_.hold(gate, cgh);
      }
      if (listed) {
        cgh.depends_on(after);
      } else {
        for (const sycl::event& earlier : after) cgh.depends_on(earlier);
      }
      std::vector<std::shared_ptr<operand>> made;
      const auto bind_those = [&](bool late) {
        for (const operand_fields& each : operands) {
          if (each.late == late) made.push_back(bind(each, work, cgh));
        }
      };
      bind_those(/*late=*/false);
      if (used == 0) use_no_accessor(cgh, work, on_usm);
      if (used == 1) made[0]->use(cgh, work);
      if (used == 2) made[0]->use_with(*made[1], cgh, work);
      bind_those(/*late=*/true);
    });
  }

  std::shared_ptr<operand> bind(const operand_fields& in, const command& work, sycl::handler& cgh) {
    std::shared_ptr<operand> made;
    if (in.form == "placeholder") {
      made = placeholders_.at(in.placeholder);
      made->require(cgh);
    } else {
      made = make_operand(buffers_, in.access, work.on_host(), in.form == "bound" ? &cgh : nullptr);
    }
    if (in.form == "replaced") made->replace_with_default();
    if (in.spare_require) made->require(cgh);
    return made;
  }

  static void use_no_accessor(sycl::handler& cgh, command& work, const transfer& on_usm) {
    if (work.action == "nothing") return;
    if (work.action == "throwing-task") return launch<true>(cgh, work, throw_error{});
    if (work.on_host()) return launch<true>(cgh, work, on_usm);
    if (work.action != "kernel") return move_memory(cgh, on_usm, work);
    on_usm.count > 0 ? cgh.single_task(on_usm) : cgh.single_task(do_nothing{});
  }

  static sycl::event shortcut(sycl::queue& queue, command& work, const transfer& on_usm,
                              const std::vector<sycl::event>& after) {
    if (work.action != "kernel") return move_memory(queue, on_usm, work, after);
    return on_usm.count > 0 ? queue.single_task(after, on_usm)
                            : queue.single_task(after, do_nothing{});
  }

  static values inspect(command& work) {
    if (work.result) return contents(*work.result);
    work.event.wait();
    return work.host;
  }

  template <class QueueOrEvent>
  values wait(QueueOrEvent& awaited, fields& in) {
    return queues_.errors_after([&] { in.flag() ? awaited.wait_and_throw() : awaited.wait(); });
  }

#if LITMUS_HAS_EVENT_LIST
  values wait_for_list(fields& in) {
    const std::vector<sycl::event> list = events(in);
    return queues_.errors_after(
        [&] { in.flag() ? sycl::event::wait_and_throw(list) : sycl::event::wait(list); });
  }
#endif

  void wait_elsewhere(sycl::queue queue) {
    waiters_.emplace_back([queue]() mutable { queue.wait(); });
    tick();  // Time to get into wait(). Nothing relies on it.
  }

#if LITMUS_HAS_KHR_EMPTY
  values ask_empty(sycl::queue& queue) {
    bool empty = false;
    const int delivered = queues_.errors_after([&] { empty = queue.khr_empty(); }).back();
    return {empty, delivered};
  }
#endif

#if LITMUS_HAS_KHR_EMPTY && LITMUS_HAS_KHR_FLUSH
  values poll_empty(sycl::queue& queue) {
    queue.khr_flush();
    return {eventually([&] { return queue.khr_empty(); }, gates_.ticks_for_all())};
  }
#endif

  // Each outlives those below it.
  queue_table queues_;
  usm_table usm_;
  buffer_table buffers_;
  std::map<int, command> commands_;
  std::map<int, std::shared_ptr<operand>> placeholders_;
  std::list<thread> waiters_;
  gate_set gates_;
};

}  // namespace litmus::explore
