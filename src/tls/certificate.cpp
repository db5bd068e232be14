#include "tls/certificate.hpp"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/x509v3.h>

#include <array>

namespace tickloop::tls {
namespace {

template <class T, auto Free>
Owned<T, Free> extension_of(const X509* certificate, int id) {
  return Owned<T, Free>(static_cast<T*>(X509_get_ext_d2i(certificate, id, nullptr, nullptr)));
}

std::string dotted_form(const ASN1_OBJECT* object) {
  std::array<char, 256> text{};
  OBJ_obj2txt(text.data(), text.size(), object, 1);
  return text.data();
}

std::string label_of(const ASN1_OBJECT* object, const char* (*name_of)(int)) {
  const int id = OBJ_obj2nid(object);
  return id == NID_undef ? dotted_form(object) : name_of(id);
}

Entries entries_of(const X509_NAME* name) {
  Entries entries;
  for (int index = 0; index < X509_NAME_entry_count(name); ++index) {
    const X509_NAME_ENTRY* const entry = X509_NAME_get_entry(name, index);
    const Bio value = new_buffer();
    ASN1_STRING_print_ex(value.get(), X509_NAME_ENTRY_get_data(entry), ASN1_STRFLGS_UTF8_CONVERT);
    entries.emplace_back(label_of(X509_NAME_ENTRY_get_object(entry), OBJ_nid2sn), text_in(value));
  }
  return entries;
}

/// Latin-1 as UTF-8. OpenSSL's own printing puts a dot for a control character, which would make another host's name.
std::string each_byte_of(const ASN1_STRING* string) {
  std::string text;
  for (const unsigned char byte : std::span(ASN1_STRING_get0_data(string), ASN1_STRING_length(string))) {
    if (byte >= 0x80) text += static_cast<char>(0xC0 | byte >> 6);
    text += static_cast<char>(byte & (byte >= 0x80 ? 0xBF : 0xFF));
  }
  return text;
}

std::tuple<std::string, std::string> entry_of(GENERAL_NAME* name) {
  int kind = 0;
  const auto* const string = static_cast<const ASN1_STRING*>(GENERAL_NAME_get0_value(name, &kind));
  if (kind == GEN_DNS) return {"DNS", each_byte_of(string)};
  if (kind == GEN_URI) return {"URI", each_byte_of(string)};
  if (kind == GEN_EMAIL) return {"email", each_byte_of(string)};
  const Bio buffer = new_buffer();
  GENERAL_NAME_print(buffer.get(), name);
  const std::string text = text_in(buffer);
  const std::size_t colon = text.find(':');
  return {text.substr(0, colon), text.substr(colon + 1)};
}

void describe_extensions(const X509* certificate, CertificateFacts& facts) {
  const auto names = extension_of<GENERAL_NAMES, GENERAL_NAMES_free>(certificate, NID_subject_alt_name);
  for (int index = 0; index < sk_GENERAL_NAME_num(names.get()); ++index) {
    facts.alternative_names.push_back(entry_of(sk_GENERAL_NAME_value(names.get(), index)));
  }
  const auto access = extension_of<AUTHORITY_INFO_ACCESS, AUTHORITY_INFO_ACCESS_free>(certificate, NID_info_access);
  for (int index = 0; index < sk_ACCESS_DESCRIPTION_num(access.get()); ++index) {
    const ACCESS_DESCRIPTION* const way = sk_ACCESS_DESCRIPTION_value(access.get(), index);
    const auto [kind, place] = entry_of(way->location);
    facts.access.emplace_back(label_of(way->method, OBJ_nid2ln) + " - " + kind, place);
  }
  const auto usages = extension_of<EXTENDED_KEY_USAGE, EXTENDED_KEY_USAGE_free>(certificate, NID_ext_key_usage);
  for (int index = 0; index < sk_ASN1_OBJECT_num(usages.get()); ++index) {
    facts.extended_usages.push_back(dotted_form(sk_ASN1_OBJECT_value(usages.get(), index)));
  }
}

/// Frees the number.
std::string take_as_hex(BIGNUM* given) {
  const Owned<BIGNUM, BN_free> number(given);
  char* const digits = number == nullptr ? nullptr : BN_bn2hex(number.get());
  std::string text = digits == nullptr ? "" : digits;
  OPENSSL_free(digits);
  return text;
}

std::string number_in(const EVP_PKEY* key, const char* parameter) {
  BIGNUM* number = nullptr;
  EVP_PKEY_get_bn_param(key, parameter, &number);
  return take_as_hex(number);
}

void describe_key(const X509* certificate, CertificateFacts& facts) {
  const EVP_PKEY* const key = X509_get0_pubkey(certificate);
  if (key == nullptr) return;
  facts.bits = EVP_PKEY_get_bits(key);
  if (EVP_PKEY_get_base_id(key) == EVP_PKEY_RSA) {
    facts.modulus = number_in(key, OSSL_PKEY_PARAM_RSA_N);
    facts.exponent = number_in(key, OSSL_PKEY_PARAM_RSA_E);
    facts.public_key = encode(i2d_X509_PUBKEY, X509_get_X509_PUBKEY(certificate));
  } else if (EVP_PKEY_get_base_id(key) == EVP_PKEY_EC) {
    const ASN1_BIT_STRING* const point = X509_get0_pubkey_bitstr(certificate);
    facts.public_key = copy_of(ASN1_STRING_get0_data(point), ASN1_STRING_length(point));
    std::array<char, 64> curve{};
    if (EVP_PKEY_get_group_name(key, curve.data(), curve.size(), nullptr) != 1) return;
    facts.curve = curve.data();
    if (const char* const name = EC_curve_nid2nist(OBJ_sn2nid(curve.data()))) facts.nist_curve = name;
  }
}

std::string date_of(const ASN1_TIME* time) {
  const Bio buffer = new_buffer();
  ASN1_TIME_print(buffer.get(), time);
  return text_in(buffer);
}

Bytes fingerprint_of(const X509* certificate, const EVP_MD* algorithm) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  check(X509_digest(certificate, algorithm, digest.data(), &size) == 1);
  return copy_of(digest.data(), size);
}

}  // namespace

CertificateFacts describe(X509* certificate) {
  CertificateFacts facts;
  facts.subject = entries_of(X509_get_subject_name(certificate));
  facts.issuer = entries_of(X509_get_issuer_name(certificate));
  facts.is_authority = X509_check_ca(certificate) == 1;
  facts.is_self_issued = X509_check_issued(certificate, certificate) == X509_V_OK;
  describe_extensions(certificate, facts);
  describe_key(certificate, facts);
  facts.valid_from = date_of(X509_get0_notBefore(certificate));
  facts.valid_to = date_of(X509_get0_notAfter(certificate));
  for (const EVP_MD* algorithm : {EVP_sha1(), EVP_sha256(), EVP_sha512()}) {
    facts.fingerprints.push_back(fingerprint_of(certificate, algorithm));
  }
  facts.serial_number = take_as_hex(ASN1_INTEGER_to_BN(X509_get0_serialNumber(certificate), nullptr));
  facts.der = encode(i2d_X509, certificate);
  ERR_clear_error();
  return facts;
}

std::string_view verification_code(long result) {
#define TICKLOOP_NAMED(code) \
  case X509_V_ERR_##code:    \
    return #code;

  switch (result) {
    TICKLOOP_NAMED(CERT_CHAIN_TOO_LONG)
    TICKLOOP_NAMED(CERT_HAS_EXPIRED)
    TICKLOOP_NAMED(CERT_NOT_YET_VALID)
    TICKLOOP_NAMED(CERT_REJECTED)
    TICKLOOP_NAMED(CERT_REVOKED)
    TICKLOOP_NAMED(CERT_SIGNATURE_FAILURE)
    TICKLOOP_NAMED(CERT_UNTRUSTED)
    TICKLOOP_NAMED(CRL_HAS_EXPIRED)
    TICKLOOP_NAMED(CRL_NOT_YET_VALID)
    TICKLOOP_NAMED(CRL_SIGNATURE_FAILURE)
    TICKLOOP_NAMED(DEPTH_ZERO_SELF_SIGNED_CERT)
    TICKLOOP_NAMED(ERROR_IN_CERT_NOT_AFTER_FIELD)
    TICKLOOP_NAMED(ERROR_IN_CERT_NOT_BEFORE_FIELD)
    TICKLOOP_NAMED(ERROR_IN_CRL_LAST_UPDATE_FIELD)
    TICKLOOP_NAMED(ERROR_IN_CRL_NEXT_UPDATE_FIELD)
    TICKLOOP_NAMED(INVALID_CA)
    TICKLOOP_NAMED(INVALID_PURPOSE)
    TICKLOOP_NAMED(OUT_OF_MEM)
    TICKLOOP_NAMED(PATH_LENGTH_EXCEEDED)
    TICKLOOP_NAMED(SELF_SIGNED_CERT_IN_CHAIN)
    TICKLOOP_NAMED(UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY)
    TICKLOOP_NAMED(UNABLE_TO_DECRYPT_CERT_SIGNATURE)
    TICKLOOP_NAMED(UNABLE_TO_DECRYPT_CRL_SIGNATURE)
    TICKLOOP_NAMED(UNABLE_TO_GET_CRL)
    TICKLOOP_NAMED(UNABLE_TO_GET_ISSUER_CERT)
    TICKLOOP_NAMED(UNABLE_TO_GET_ISSUER_CERT_LOCALLY)
    TICKLOOP_NAMED(UNABLE_TO_VERIFY_LEAF_SIGNATURE)
    default:
      return "UNSPECIFIED";
  }
#undef TICKLOOP_NAMED
}

}  // namespace tickloop::tls
