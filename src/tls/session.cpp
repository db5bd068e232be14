#include "tls/session.hpp"

#include <openssl/err.h>

#include <array>

namespace tickloop::tls {
namespace {

Bytes extension_in_hello(SSL* connection, unsigned type) {
  const unsigned char* start = nullptr;
  std::size_t size = 0;
  return SSL_client_hello_get0_ext(connection, type, &start, &size) == 1 ? copy_of(start, size) : Bytes();
}

int verification_mode(Session::Role role) {
  if (role == Session::Role::server_requiring_certificate) return SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT;
  return role == Session::Role::server ? SSL_VERIFY_NONE : SSL_VERIFY_PEER;
}

}  // namespace

void Session::install_callbacks(SSL_CTX* context) {
  SSL_CTX_set_client_hello_cb(context, on_hello, nullptr);
  SSL_CTX_set_alpn_select_cb(context, on_protocols, nullptr);
  // A server keeps nothing: its clients hold tickets.
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_CLIENT | SSL_SESS_CACHE_NO_INTERNAL);
  SSL_CTX_sess_set_new_cb(context, [](SSL* connection, SSL_SESSION* session) noexcept {
    of(connection).new_session_.reset(session);
    return 1;
  });
  SSL_CTX_set_keylog_callback(context, [](const SSL* connection, const char* line) noexcept {
    if (of(connection).logs_keys_) of(connection).key_log_.emplace_back(line);
  });
}

Session::Session(Context& context, Role role) : connection_(SSL_new(context.get())) {
  check(connection_ != nullptr);
  Bio input = new_buffer();
  Bio output = new_buffer();
  SSL_set_bio(get(), input.release(), output.release());
  SSL_set_app_data(get(), this);
  // The handshake goes on whatever the chain is like. Script then asks distrust(), before it sends or reads anything.
  SSL_set_verify(get(), verification_mode(role), [](int /*is_good*/, X509_STORE_CTX* /*state*/) { return 1; });
  if (role == Role::client) {
    SSL_set_connect_state(get());
  } else {
    SSL_set_accept_state(get());
  }
}

SSL* Session::get() const {
  if (connection_ == nullptr) throw std::logic_error("the TLS session has been released");
  return connection_.get();
}

void Session::release() {
  connection_.reset();
  new_session_.reset();
}

void Session::ask_for_name(const std::string& name) {
  check(SSL_set_tlsext_host_name(get(), name.c_str()) == 1);
}

void Session::offer_protocols(View protocols) {
  check(SSL_set_alpn_protos(get(), octets(protocols), protocols.size()) == 0, "Failed to set ALPN protocols");
}

void Session::resume(View session) {
  const unsigned char* start = octets(session);
  const Owned<SSL_SESSION, SSL_SESSION_free> read(d2i_SSL_SESSION(nullptr, &start, static_cast<long>(session.size())));
  check(read != nullptr && SSL_set_session(get(), read.get()) == 1, "Invalid TLS session");
}

int Session::on_hello(SSL* connection, int* /*alert*/, void* /*unused*/) noexcept {
  Session& session = of(connection);
  if (session.has_answered_) return SSL_CLIENT_HELLO_SUCCESS;
  session.hello_ = {extension_in_hello(connection, TLSEXT_TYPE_server_name),
                    extension_in_hello(connection, TLSEXT_TYPE_application_layer_protocol_negotiation)};
  return SSL_CLIENT_HELLO_RETRY;
}

int Session::on_protocols(SSL* connection, const unsigned char** chosen, unsigned char* size,
                          const unsigned char* /*offered*/, unsigned /*offered_size*/, void* /*unused*/) noexcept {
  const std::optional<Bytes>& protocol = of(connection).protocol_;
  if (!protocol) return SSL_TLSEXT_ERR_NOACK;
  if (protocol->empty()) return SSL_TLSEXT_ERR_ALERT_FATAL;
  *chosen = octets(*protocol);
  *size = static_cast<unsigned char>(protocol->size());
  return SSL_TLSEXT_ERR_OK;
}

void Session::switch_context(Context& context) {
  check(SSL_set_SSL_CTX(get(), context.get()) != nullptr);
}

void Session::answer_hello(const std::string& scope, std::optional<Bytes> protocol) {
  std::array<unsigned char, SSL_MAX_SID_CTX_LENGTH> digest{};
  check(EVP_Digest(scope.data(), scope.size(), digest.data(), nullptr, EVP_sha256(), nullptr) == 1);
  check(SSL_set_session_id_context(get(), digest.data(), digest.size()) == 1);
  protocol_ = std::move(protocol);
  has_answered_ = true;
  hello_ = {};
}

void Session::receive(View bytes) {
  std::size_t written = 0;
  check(bytes.empty() || BIO_write_ex(SSL_get_rbio(get()), bytes.data(), bytes.size(), &written) == 1);
}

Session::Progress Session::shake_hands() {
  // SSL_get_error() would take anything that others left in the queue for this connection's.
  ERR_clear_error();
  const int problem = SSL_get_error(get(), SSL_do_handshake(get()));
  if (problem == SSL_ERROR_WANT_CLIENT_HELLO_CB) return Progress::needs_answer_to_hello;
  if (problem == SSL_ERROR_WANT_READ || problem == SSL_ERROR_ZERO_RETURN) return Progress::needs_input;
  check(problem == SSL_ERROR_NONE);
  return Progress::complete;
}

std::optional<Bytes> Session::read() {
  Bytes plain;
  std::array<std::byte, SSL3_RT_MAX_PLAIN_LENGTH> record;  // NOLINT(*-member-init): only what is read is used.
  ERR_clear_error();
  while (!fault_) {
    const int size = SSL_read(get(), record.data(), record.size());
    if (size > 0) {
      plain.insert(plain.end(), record.begin(), record.begin() + size);
      continue;
    }
    const int problem = SSL_get_error(get(), size);
    if (problem == SSL_ERROR_WANT_READ || problem == SSL_ERROR_ZERO_RETURN) break;
    fault_ = take_error();
  }
  if (!plain.empty()) return plain;
  return std::nullopt;
}

bool Session::has_ended() const {
  if (fault_) throw engine::NativeError(*fault_);
  return (SSL_get_shutdown(get()) & SSL_RECEIVED_SHUTDOWN) != 0;
}

void Session::write(View bytes) {
  std::size_t written = 0;
  check(bytes.empty() || SSL_write_ex(get(), bytes.data(), bytes.size(), &written) == 1);
}

void Session::shut_down() {
  SSL_shutdown(get());
  ERR_clear_error();
}

std::optional<Bytes> Session::take_output() {
  BIO* const output = SSL_get_wbio(get());
  std::size_t size = BIO_ctrl_pending(output);
  if (size == 0) return std::nullopt;
  std::optional<Bytes> bytes(std::in_place, size);
  check(BIO_read_ex(output, bytes->data(), size, &size) == 1);
  return bytes;
}

std::optional<Bytes> Session::take_new_session() {
  const auto session = std::move(new_session_);
  if (session == nullptr) return std::nullopt;
  return encode(i2d_SSL_SESSION, session.get());
}

std::optional<std::tuple<std::string, std::string>> Session::distrust() const {
  const bool has_certificate = SSL_get0_peer_certificate(get()) != nullptr;
  const long result = has_certificate ? SSL_get_verify_result(get()) : X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT;
  if (result == X509_V_OK) return std::nullopt;
  return std::tuple<std::string, std::string>(verification_code(result), X509_verify_cert_error_string(result));
}

std::vector<CertificateFacts> Session::peer_chain(bool whole) const {
  X509* const own = SSL_get0_peer_certificate(get());
  if (own == nullptr) return {};
  std::vector<CertificateFacts> chain;
  chain.push_back(describe(own));
  // A resumed session has no chain.
  const STACK_OF(X509)* const verified = whole ? SSL_get0_verified_chain(get()) : nullptr;
  for (int index = 1; index < sk_X509_num(verified); ++index)
    chain.push_back(describe(sk_X509_value(verified, index)));
  return chain;
}

std::optional<CertificateFacts> Session::own_certificate() const {
  X509* const own = SSL_get_certificate(get());
  if (own == nullptr) return std::nullopt;
  return describe(own);
}

Bytes Session::protocol() const {
  const unsigned char* start = nullptr;
  unsigned size = 0;
  SSL_get0_alpn_selected(get(), &start, &size);
  return copy_of(start, size);
}

std::optional<std::tuple<std::string, std::string, std::string>> Session::cipher() const {
  const SSL_CIPHER* const cipher = SSL_get_current_cipher(get());
  if (cipher == nullptr) return std::nullopt;
  return std::tuple<std::string, std::string, std::string>(
      SSL_CIPHER_get_name(cipher), SSL_CIPHER_standard_name(cipher), SSL_CIPHER_get_version(cipher));
}

std::optional<std::tuple<std::string, std::string, int>> Session::ephemeral_key() const {
  EVP_PKEY* peers = nullptr;
  if (SSL_get_peer_tmp_key(get(), static_cast<void*>(&peers)) != 1) return std::nullopt;
  const Owned<EVP_PKEY, EVP_PKEY_free> key(peers);
  std::array<char, 64> curve{};
  const bool has_curve =
      EVP_PKEY_is_a(peers, "EC") == 1 && EVP_PKEY_get_group_name(peers, curve.data(), curve.size(), nullptr) == 1;
  const char* const name = has_curve ? curve.data() : EVP_PKEY_get0_type_name(peers);
  return std::tuple<std::string, std::string, int>(EVP_PKEY_is_a(peers, "DH") == 1 ? "DH" : "ECDH",
                                                   name == nullptr ? "" : name, EVP_PKEY_get_bits(peers));
}

Bytes Session::finished_message(bool peers) const {
  std::array<unsigned char, EVP_MAX_MD_SIZE> message{};
  const std::size_t size = (peers ? SSL_get_peer_finished : SSL_get_finished)(get(), message.data(), message.size());
  return copy_of(message.data(), std::min(size, message.size()));
}

std::optional<Bytes> Session::saved() const {
  const SSL_SESSION* const session = SSL_get0_session(get());
  if (session == nullptr) return std::nullopt;
  return encode(i2d_SSL_SESSION, session);
}

Bytes Session::export_keys(std::size_t size, const std::string& label, std::optional<View> context) const {
  Bytes keys(size);
  const View given = context.value_or(View());
  check(SSL_export_keying_material(get(), reinterpret_cast<unsigned char*>(keys.data()), size, label.data(),
                                   label.size(), octets(given), given.size(), context ? 1 : 0) == 1);
  return keys;
}

bool Session::limit_records(int size) {
  return SSL_set_max_send_fragment(get(), size) == 1;
}

}  // namespace tickloop::tls
