// Facts about the machine. Those that tell which one it is, and whose, need the host's leave.

#include <fmt/format.h>
#include <uv.h>

#include "bindings/services.hpp"
#include "boundary/access.hpp"
#include "io/address.hpp"

namespace tickloop::bindings {
namespace {

using boundary::OrError;

struct SystemNames {
  std::string type;
  std::string release;
  std::string version;
  std::string machine;

  static constexpr auto kScriptName = "SystemNames";
  static void fields(auto field) {
    field("type", &SystemNames::type);
    field("release", &SystemNames::release);
    field("version", &SystemNames::version);
    field("machine", &SystemNames::machine);
  }
};

struct ProcessorTimes : uv_cpu_times_s {
  static constexpr auto kScriptName = "ProcessorTimes";
  static void fields(auto field) {
    field("user", &uv_cpu_times_s::user);
    field("nice", &uv_cpu_times_s::nice);
    field("sys", &uv_cpu_times_s::sys);
    field("idle", &uv_cpu_times_s::idle);
    field("irq", &uv_cpu_times_s::irq);
  }
};

struct Processor {
  std::string model;
  int speed;
  ProcessorTimes times;

  static constexpr auto kScriptName = "Processor";
  static void fields(auto field) {
    field("model", &Processor::model);
    field("speed", &Processor::speed);
    field("times", &Processor::times);
  }
};

struct InterfaceAddress {
  std::string name;
  std::string address;
  std::string netmask;
  std::string mac;
  bool is_internal;
  /// For IPv6 only.
  std::optional<unsigned> scope;

  static constexpr auto kScriptName = "InterfaceAddress";
  static void fields(auto field) {
    field("name", &InterfaceAddress::name);
    field("address", &InterfaceAddress::address);
    field("netmask", &InterfaceAddress::netmask);
    field("mac", &InterfaceAddress::mac);
    field("internal", &InterfaceAddress::is_internal);
    field("scopeid", &InterfaceAddress::scope);
  }
};

struct User {
  long uid;
  long gid;
  std::string name;
  std::string home;
  std::string shell;

  static constexpr auto kScriptName = "User";
  static void fields(auto field) {
    field("uid", &User::uid);
    field("gid", &User::gid);
    field("username", &User::name);
    field("homedir", &User::home);
    field("shell", &User::shell);
  }
};

SystemNames system_names() {
  uv_utsname_t names{};
  uv_os_uname(&names);
  return {names.sysname, names.release, names.version, names.machine};
}

std::vector<Processor> processors() {
  uv_cpu_info_t* found = nullptr;
  int count = 0;
  std::vector<Processor> all;
  if (uv_cpu_info(&found, &count) < 0) return all;
  for (const uv_cpu_info_t& info : std::span(found, static_cast<std::size_t>(count))) {
    all.push_back({info.model, info.speed, {info.cpu_times}});
  }
  uv_free_cpu_info(found, count);
  return all;
}

OrError<std::vector<InterfaceAddress>> interface_addresses() {
  uv_interface_address_t* found = nullptr;
  int count = 0;
  if (const int status = uv_interface_addresses(&found, &count); status < 0) return status;
  const auto text_of = [](const auto& raw) { return io::Address::from(reinterpret_cast<const sockaddr&>(raw)).host; };
  std::vector<InterfaceAddress> all;
  for (const uv_interface_address_t& info : std::span(found, static_cast<std::size_t>(count))) {
    const std::span mac(reinterpret_cast<const unsigned char*>(info.phys_addr), sizeof info.phys_addr);
    all.push_back({info.name, text_of(info.address), text_of(info.netmask), fmt::format("{:02x}", fmt::join(mac, ":")),
                   info.is_internal != 0});
    if (info.address.address6.sin6_family == AF_INET6) all.back().scope = info.address.address6.sin6_scope_id;
  }
  uv_free_interface_addresses(found, count);
  return all;
}

OrError<User> current_user() {
  uv_passwd_t found{};
  if (const int status = uv_os_get_passwd(&found); status < 0) return status;
  User user{static_cast<long>(found.uid), static_cast<long>(found.gid), found.username, found.homedir, found.shell};
  uv_os_free_passwd(&found);
  return user;
}

OrError<std::string> host_name() {
  std::array<char, UV_MAXHOSTNAMESIZE> name{};
  std::size_t size = name.size();
  if (const int status = uv_os_gethostname(name.data(), &size); status < 0) return status;
  return std::string(name.data(), size);
}

}  // namespace

void define_os(Binding& os, const Services& services) {
  const auto with_leave = [&options = services.options](auto read) {
    return [&options, read] {
      boundary::require_access(options.system_identity, "the names of this machine and its user", "system_identity");
      return read();
    };
  };
  os.def("hostName", with_leave(host_name));
  os.def("currentUser", with_leave(current_user));
  os.def("interfaceAddresses", with_leave(interface_addresses));

  os.def("systemNames", system_names);
  os.def("processors", processors);
  os.def("availableParallelism", uv_available_parallelism);
  os.def("freeMemory", uv_get_free_memory);
  os.def("totalMemory", uv_get_total_memory);
  os.def("loadAverages", [] {
    std::vector<double> averages(3);
    uv_loadavg(averages.data());
    return averages;
  });
  os.def("uptime", [] {
    double seconds = 0;
    uv_uptime(&seconds);
    return seconds;
  });
  os.def("getPriority", [](int pid) {
    int priority = 0;
    const int status = uv_os_getpriority(pid, &priority);
    return std::tuple(status, priority);
  });
  os.def("setPriority", [&](int pid, int priority) {
    boundary::require_access(services.options.signals, "the priority of processes", "signals");
    return uv_os_setpriority(pid, priority);
  });
}

}  // namespace tickloop::bindings
