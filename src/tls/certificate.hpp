#pragma once

#include <openssl/x509.h>

#include <optional>
#include <tuple>

#include "tls/library.hpp"

namespace tickloop::tls {

/// Labels and values, in order. A label may come more than once.
using Entries = std::vector<std::tuple<std::string, std::string>>;

/// What scripts are told of a certificate. js/node/tls/certificate.ts gives it Node's shape.
struct CertificateFacts {
  Entries subject;
  Entries issuer;
  /// Such as ("DNS", "example.com"). In these two, each character of a value stands for one byte, whatever that is.
  Entries alternative_names;
  Entries access;
  bool is_authority = false;
  bool is_self_issued = false;
  /// Of the public key. Numbers are in hexadecimal.
  int bits = 0;
  std::optional<std::string> modulus;
  std::optional<std::string> exponent;
  std::optional<std::string> curve;
  std::optional<std::string> nist_curve;
  std::optional<Bytes> public_key;
  std::string valid_from;
  std::string valid_to;
  /// By SHA-1, SHA-256 and SHA-512.
  std::vector<Bytes> fingerprints;
  std::vector<std::string> extended_usages;
  std::string serial_number;
  Bytes der;

  static constexpr auto kScriptName = "CertificateFacts";
  static void fields(auto field) {
    field("subject", &CertificateFacts::subject);
    field("issuer", &CertificateFacts::issuer);
    field("alternativeNames", &CertificateFacts::alternative_names);
    field("access", &CertificateFacts::access);
    field("isAuthority", &CertificateFacts::is_authority);
    field("isSelfIssued", &CertificateFacts::is_self_issued);
    field("bits", &CertificateFacts::bits);
    field("modulus", &CertificateFacts::modulus);
    field("exponent", &CertificateFacts::exponent);
    field("curve", &CertificateFacts::curve);
    field("nistCurve", &CertificateFacts::nist_curve);
    field("publicKey", &CertificateFacts::public_key);
    field("validFrom", &CertificateFacts::valid_from);
    field("validTo", &CertificateFacts::valid_to);
    field("fingerprints", &CertificateFacts::fingerprints);
    field("extendedUsages", &CertificateFacts::extended_usages);
    field("serialNumber", &CertificateFacts::serial_number);
    field("der", &CertificateFacts::der);
  }
};

CertificateFacts describe(X509* certificate);

/// Node's code for what X509_verify_cert() found.
std::string_view verification_code(long result);

}  // namespace tickloop::tls
