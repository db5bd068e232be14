#include "tls/context.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/rand.h>

#include <algorithm>
#include <array>

#include "tls/session.hpp"

namespace tickloop::tls {
namespace {

constexpr std::size_t kTicketKeysSize = 48;
constexpr std::size_t kTicketNameSize = 16;

using Certificate = Owned<X509, X509_free>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;

void free_certificates(STACK_OF(X509) * certificates) {
  sk_X509_pop_free(certificates, X509_free);
}

/// Without a callback, OpenSSL would ask at the terminal.
int give_passphrase(char* buffer, int capacity, int /*is_writing*/, void* given) {
  const auto* passphrase = static_cast<const std::string*>(given);
  if (passphrase == nullptr || passphrase->size() > static_cast<std::size_t>(capacity)) return -1;
  std::ranges::copy(*passphrase, buffer);
  return static_cast<int>(passphrase->size());
}

Certificate next_certificate(const Bio& reader) {
  return Certificate(PEM_read_bio_X509_AUX(reader.get(), nullptr, give_passphrase, nullptr));
}

/// After a read has given nothing: throws unless that was because the text had no more.
void check_end_of_pem() {
  const unsigned long error = ERR_peek_last_error();
  check(ERR_GET_LIB(error) == ERR_LIB_PEM && ERR_GET_REASON(error) == PEM_R_NO_START_LINE);
  ERR_clear_error();
}

std::string pem_of(const X509* certificate) {
  const Bio buffer = new_buffer();
  check(PEM_write_bio_X509(buffer.get(), certificate) == 1);
  return text_in(buffer);
}

}  // namespace

Context::Context(const Settings& settings) : context_(SSL_CTX_new(TLS_method())) {
  check(context_ != nullptr);
  SSL_CTX* const context = get();
  ERR_clear_error();
  // A second handshake could change who the peer is, after script has judged that.
  SSL_CTX_set_options(context, static_cast<std::uint64_t>(settings.flags) | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
  check(SSL_CTX_set_min_proto_version(context, settings.min_version) == 1);
  check(SSL_CTX_set_max_proto_version(context, settings.max_version) == 1);
  check(SSL_CTX_set_ciphersuites(context, settings.suites.c_str()) == 1);
  if (!settings.ciphers.empty()) check(SSL_CTX_set_cipher_list(context, settings.ciphers.c_str()) == 1);
  if (const auto& list = settings.signature_algorithms) {
    check(SSL_CTX_set1_sigalgs_list(context, list->c_str()) == 1, "Failed to set signature algorithms");
  }
  if (const auto& list = settings.groups) {
    check(SSL_CTX_set1_groups_list(context, list->c_str()) == 1, "Failed to set ECDH curve");
  }
  if (settings.session_seconds) SSL_CTX_set_timeout(context, *settings.session_seconds);
  Session::install_callbacks(context);
}

SSL_CTX* Context::get() const {
  if (context_ == nullptr) throw std::logic_error("the TLS context has been released");
  return context_.get();
}

void Context::use_chain(View pem) {
  const Bio reader = reader_of(pem);
  const Certificate own = next_certificate(reader);
  check(own != nullptr && SSL_CTX_use_certificate(get(), own.get()) == 1);
  check(SSL_CTX_clear_chain_certs(get()) == 1);
  while (const Certificate issuer = next_certificate(reader)) {
    check(SSL_CTX_add1_chain_cert(get(), issuer.get()) == 1);
  }
  check_end_of_pem();
}

void Context::use_key(View pem, const std::string& passphrase) {
  std::string secret = passphrase;
  const Key key(PEM_read_bio_PrivateKey(reader_of(pem).get(), nullptr, give_passphrase, &secret));
  check(key != nullptr && SSL_CTX_use_PrivateKey(get(), key.get()) == 1);
}

std::string Context::use_bundle(View der, const std::string& passphrase) {
  const Owned<PKCS12, PKCS12_free> bundle(d2i_PKCS12_bio(reader_of(der).get(), nullptr));
  EVP_PKEY* its_key = nullptr;
  X509* its_certificate = nullptr;
  STACK_OF(X509)* its_others = nullptr;
  check(bundle != nullptr &&
        PKCS12_parse(bundle.get(), passphrase.c_str(), &its_key, &its_certificate, &its_others) == 1);
  const Key key(its_key);
  const Certificate own(its_certificate);
  const Owned<STACK_OF(X509), free_certificates> others(its_others);
  check(key != nullptr && own != nullptr, "Unable to load PFX certificate");
  check(SSL_CTX_use_cert_and_key(get(), own.get(), key.get(), others.get(), 1) == 1);

  std::string pem;
  for (int index = 0; index < sk_X509_num(others.get()); ++index)
    pem += pem_of(sk_X509_value(others.get(), index));
  return pem;
}

void Context::use_dh_parameters(View pem) {
  if (pem.empty()) {
    SSL_CTX_set_dh_auto(get(), 1);
    return;
  }
  EVP_PKEY* const parameters = PEM_read_bio_Parameters(reader_of(pem).get(), nullptr);
  // The context owns them only if this succeeds.
  if (parameters != nullptr && SSL_CTX_set0_tmp_dh_pkey(get(), parameters) == 1) return;
  EVP_PKEY_free(parameters);
  throw take_error();
}

void Context::use_ticket_keys(View keys) {
  check(keys.size() == kTicketKeysSize, "Session ticket keys must be a 48-byte buffer");
  // OpenSSL wants a name and two keys of 32 bytes.
  std::array<unsigned char, kTicketNameSize + SHA512_DIGEST_LENGTH> stretched{};
  std::copy_n(octets(keys), kTicketNameSize, stretched.begin());
  check(EVP_Digest(keys.data(), keys.size(), &stretched[kTicketNameSize], nullptr, EVP_sha512(), nullptr) == 1);
  check(SSL_CTX_set_tlsext_ticket_keys(get(), stretched.data(), stretched.size()) == 1);
}

int Context::trust(View pem, bool names_them) {
  const Bio reader = reader_of(pem);
  int count = 0;
  for (; const Certificate authority = next_certificate(reader); ++count) {
    check(X509_STORE_add_cert(store(), authority.get()) == 1);
    if (names_them) check(SSL_CTX_add_client_CA(get(), authority.get()) == 1);
  }
  // As in Node, what is no certificate is passed over. Less is trusted for it, never more.
  ERR_clear_error();
  return count;
}

void Context::trust_system() {
  check(X509_STORE_set_default_paths(store()) == 1);
}

void Context::trust_file(const std::string& path) {
  check(X509_STORE_load_file(store(), path.c_str()) == 1);
}

void Context::trust_as(Context& other) {
  SSL_CTX_set1_cert_store(get(), other.store());
}

void Context::add_revocations(View pem) {
  const Bio reader = reader_of(pem);
  int count = 0;
  while (const Owned<X509_CRL, X509_CRL_free> list{
      PEM_read_bio_X509_CRL(reader.get(), nullptr, give_passphrase, nullptr)}) {
    check(X509_STORE_add_crl(store(), list.get()) == 1);
    ++count;
  }
  check(count > 0, "Failed to parse CRL");
  check_end_of_pem();
  X509_STORE_set_flags(store(), X509_V_FLAG_CRL_CHECK | X509_V_FLAG_CRL_CHECK_ALL);
}

std::vector<std::string> Context::trusted() const {
  const Owned<STACK_OF(X509), free_certificates> all(X509_STORE_get1_all_certs(store()));
  check(all != nullptr);
  std::vector<std::string> pems;
  pems.reserve(sk_X509_num(all.get()));
  for (int index = 0; index < sk_X509_num(all.get()); ++index)
    pems.push_back(pem_of(sk_X509_value(all.get(), index)));
  return pems;
}

std::vector<std::string> Context::ciphers() const {
  const STACK_OF(SSL_CIPHER)* const all = SSL_CTX_get_ciphers(get());
  std::vector<std::string> names;
  names.reserve(sk_SSL_CIPHER_num(all));
  for (int index = 0; index < sk_SSL_CIPHER_num(all); ++index) {
    names.emplace_back(SSL_CIPHER_get_name(sk_SSL_CIPHER_value(all, index)));
  }
  return names;
}

Bytes new_ticket_keys() {
  Bytes keys(kTicketKeysSize);
  check(RAND_priv_bytes(reinterpret_cast<unsigned char*>(keys.data()), kTicketKeysSize) == 1);
  return keys;
}

}  // namespace tickloop::tls
