#pragma once

#include <openssl/ssl.h>

#include <utility>

#include "tls/certificate.hpp"
#include "tls/context.hpp"

namespace tickloop::tls {

/// One end of a TLS connection, with no socket and no timer: bytes go in and bytes come out. So the clock, the ledger
/// and a host's permissions see an ordinary socket. It never calls script: it stops, and says what it needs.
/// A failure throws engine::NativeError, and may leave an alert for take_output().
class Session {
 public:
  static constexpr auto kClassName = "TlsSession";

  enum class Role { client, server, server_asking_for_certificate, server_requiring_certificate };
  enum class Progress { needs_input, needs_answer_to_hello, complete };

  /// The extensions of a client's first message that choose a certificate and a protocol, as they were sent.
  using Hello = std::tuple<Bytes, Bytes>;

  static void install_callbacks(SSL_CTX* context);

  Session(Context& context, Role role);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  // For a client, before its handshake.
  void ask_for_name(const std::string& name);
  /// Each name follows a byte that has its length.
  void offer_protocols(View protocols);
  void resume(View session);

  // For a server that has `needs_answer_to_hello`.
  [[nodiscard]] Hello hello() const { return hello_; }
  void switch_context(Context& context);
  /// Only a session that began with the same `scope` is resumed. An empty `protocol` refuses those that were offered.
  void answer_hello(const std::string& scope, std::optional<Bytes> protocol);

  void receive(View bytes);
  Progress shake_hands();
  /// All that has arrived, up to any fault.
  std::optional<Bytes> read();
  /// Whether the peer has said that it will send no more. Throws the fault that read() met, if it met one.
  [[nodiscard]] bool has_ended() const;
  void write(View bytes);
  void shut_down();
  /// What is to be sent to the peer.
  std::optional<Bytes> take_output();

  /// Each of these takes what has come since it was last called.
  std::optional<Bytes> take_new_session();
  std::vector<std::string> take_key_log() { return std::exchange(key_log_, {}); }
  void log_keys() { logs_keys_ = true; }

  /// The code and the reason, unless the peer showed a chain that is trusted.
  [[nodiscard]] std::optional<std::tuple<std::string, std::string>> distrust() const;
  /// The peer's own certificate comes first.
  [[nodiscard]] std::vector<CertificateFacts> peer_chain(bool whole) const;
  [[nodiscard]] std::optional<CertificateFacts> own_certificate() const;
  [[nodiscard]] std::string version() const { return SSL_get_version(get()); }
  [[nodiscard]] Bytes protocol() const;
  /// Its name, its standard name and the first version that has it.
  [[nodiscard]] std::optional<std::tuple<std::string, std::string, std::string>> cipher() const;
  /// The kind, the name and the size of the peer's key for this exchange alone.
  [[nodiscard]] std::optional<std::tuple<std::string, std::string, int>> ephemeral_key() const;
  [[nodiscard]] Bytes finished_message(bool peers) const;
  [[nodiscard]] std::optional<Bytes> saved() const;
  [[nodiscard]] bool is_resumed() const { return SSL_session_reused(get()) == 1; }
  [[nodiscard]] Bytes export_keys(std::size_t size, const std::string& label, std::optional<View> context) const;
  bool limit_records(int size);

  /// Lets go at once of what the collector cannot see.
  void release();

 private:
  [[nodiscard]] SSL* get() const;
  static Session& of(const SSL* connection) { return *static_cast<Session*>(SSL_get_app_data(connection)); }
  static int on_hello(SSL* connection, int* alert, void* unused) noexcept;
  static int on_protocols(SSL* connection, const unsigned char** chosen, unsigned char* size,
                          const unsigned char* offered, unsigned offered_size, void* unused) noexcept;

  Owned<SSL, SSL_free> connection_;
  Hello hello_;
  bool has_answered_ = false;
  std::optional<Bytes> protocol_;
  std::optional<engine::NativeError> fault_;
  Owned<SSL_SESSION, SSL_SESSION_free> new_session_;
  bool logs_keys_ = false;
  std::vector<std::string> key_log_;
};

}  // namespace tickloop::tls
