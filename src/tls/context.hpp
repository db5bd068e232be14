#pragma once

#include <openssl/ssl.h>

#include <optional>

#include "tls/library.hpp"

namespace tickloop::tls {

/// What many connections share: a certificate and its key, whom to trust, and which protocols and ciphers to allow.
/// Every function throws engine::NativeError for what OpenSSL refuses.
class Context {
 public:
  static constexpr auto kClassName = "TlsContext";

  struct Settings {
    /// As on the wire: 0x0303 is TLS 1.2.
    int min_version = 0;
    int max_version = 0;
    /// For TLS 1.2 and before, and for TLS 1.3.
    std::string ciphers;
    std::string suites;
    std::optional<std::string> signature_algorithms;
    std::optional<std::string> groups;
    /// SSL_OP flags.
    double flags = 0;
    std::optional<int> session_seconds;

    static constexpr auto kScriptName = "TlsSettings";
    static void fields(auto field) {
      field("minVersion", &Settings::min_version);
      field("maxVersion", &Settings::max_version);
      field("ciphers", &Settings::ciphers);
      field("suites", &Settings::suites);
      field("signatureAlgorithms", &Settings::signature_algorithms);
      field("groups", &Settings::groups);
      field("flags", &Settings::flags);
      field("sessionSeconds", &Settings::session_seconds);
    }
  };

  explicit Context(const Settings& settings);

  /// A certificate in PEM, followed by those that lead from it towards a root.
  void use_chain(View pem);
  void use_key(View pem, const std::string& passphrase);
  /// A PKCS #12 file. Gives the other certificates that it holds, in PEM.
  std::string use_bundle(View der, const std::string& passphrase);
  /// Empty picks parameters to suit the key.
  void use_dh_parameters(View pem);
  void use_ticket_keys(View keys);

  /// Gives the number of certificates in the text. A server also names them when it asks for a client's certificate.
  int trust(View pem, bool names_them);
  void trust_system();
  void trust_file(const std::string& path);
  /// Shares the other's store, in the place of its own.
  void trust_as(Context& other);
  void add_revocations(View pem);
  /// In PEM.
  [[nodiscard]] std::vector<std::string> trusted() const;

  /// The ciphers that it allows, by OpenSSL's names.
  [[nodiscard]] std::vector<std::string> ciphers() const;

  /// Lets go at once of what the collector cannot see. Its sessions go on working.
  void release() { context_.reset(); }
  [[nodiscard]] SSL_CTX* get() const;

 private:
  [[nodiscard]] X509_STORE* store() const { return SSL_CTX_get_cert_store(get()); }

  Owned<SSL_CTX, SSL_CTX_free> context_;
};

/// What use_ticket_keys() takes, as long as Node's.
Bytes new_ticket_keys();

}  // namespace tickloop::tls
