// TLS over bytes that script carries. js/node/tls drives it.

#include "bindings/services.hpp"
#include "boundary/access.hpp"
#include "boundary/class.hpp"
#include "tls/session.hpp"

namespace tickloop::bindings {
namespace {

void define_tls_context(Binding& binding, const Options& options) {
  using tls::Context;
  boundary::Class<Context>(binding,
                           [](const Context::Settings& settings) { return std::make_shared<Context>(settings); })
      .method("useChain", &Context::use_chain)
      .method("useKey", &Context::use_key)
      .method("useBundle", &Context::use_bundle)
      .method("useDhParameters", &Context::use_dh_parameters)
      .method("useTicketKeys", &Context::use_ticket_keys)
      .method("trust", &Context::trust)
      .method("trustAs", &Context::trust_as)
      .method("trustSystem",
              [&](Context& context) {
                boundary::require_network(options);
                context.trust_system();
              })
      // The host names the file. What a script writes to its process.env is never seen here.
      .method("trustExtra",
              [&](Context& context) {
                boundary::require_network(options);
                const auto variable = options.environment.find("NODE_EXTRA_CA_CERTS");
                if (variable != options.environment.end() && !variable->second.empty()) {
                  context.trust_file(variable->second);
                }
              })
      .method("addRevocations", &Context::add_revocations)
      .method("trusted", &Context::trusted)
      .method("ciphers", &Context::ciphers)
      .method("release", &Context::release);
}

void define_tls_session(Binding& binding) {
  using tls::Session;
  boundary::Class<Session>(
      binding, [](tls::Context& context, Session::Role role) { return std::make_shared<Session>(context, role); })
      .method("askForName", &Session::ask_for_name)
      .method("offerProtocols", &Session::offer_protocols)
      .method("resume", &Session::resume)
      .method("hello", &Session::hello)
      .method("switchContext", &Session::switch_context)
      .method("answerHello", &Session::answer_hello)
      .method("receive", &Session::receive)
      .method("shakeHands", &Session::shake_hands)
      .method("read", &Session::read)
      .method("hasEnded", &Session::has_ended)
      .method("write", &Session::write)
      .method("shutDown", &Session::shut_down)
      .method("takeOutput", &Session::take_output)
      .method("takeNewSession", &Session::take_new_session)
      .method("takeKeyLog", &Session::take_key_log)
      .method("logKeys", &Session::log_keys)
      .method("distrust", &Session::distrust)
      .method("peerChain", &Session::peer_chain)
      .method("ownCertificate", &Session::own_certificate)
      .method("version", &Session::version)
      .method("protocol", &Session::protocol)
      .method("cipher", &Session::cipher)
      .method("ephemeralKey", &Session::ephemeral_key)
      .method("finishedMessage", &Session::finished_message)
      .method("saved", &Session::saved)
      .method("isResumed", &Session::is_resumed)
      .method("exportKeys", &Session::export_keys)
      .method("limitRecords", &Session::limit_records)
      .method("release", &Session::release);
}

}  // namespace

void define_tls(Binding& binding, const Services& services) {
  define_tls_context(binding, services.options);
  define_tls_session(binding);
  binding.def("newTicketKeys", [] { return tls::new_ticket_keys(); });
}

}  // namespace tickloop::bindings
