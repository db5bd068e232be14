#include "boundary/request.hpp"

namespace tickloop::boundary {

void deliver_result(engine::Context& context, io::RequestId id, const std::function<engine::Value()>& convert) {
  const engine::Context::Scope scope(context);
  engine::Value error = context.null();
  engine::Value result = context.undefined();
  try {
    result = convert();
  } catch (const engine::Terminated&) {
    throw;
  } catch (...) {
    error = context.current_exception();
  }
  context.attached<Dispatcher>().deliver_result({context.from(id), error, result});
}

}  // namespace tickloop::boundary
