/* A hosting run's loopback network, under namespaces. It is made for that run, and goes with it. */

/* Where view.c mounts all of /proc, in our scratch folder. */
#define WHOLE_PROC "proc"

/* They hold for the new network alone. The buffers keep a socket within the SOCKET_BYTES of memory.c. */
static const char *const NETWORK_SETTINGS[][2] = {
    {"ipv4/tcp_rmem", "4096 131072 131072"},
    {"ipv4/tcp_wmem", "4096 65536 65536"},
    {"ipv4/tcp_max_tw_buckets", "1024"},
    {"ipv4/ip_unprivileged_port_start", "0"},
};
/* Several packets must fit in those buffers, or each waits for a delayed acknowledgement. */
#define PACKET_BYTES 16384

bool has_network;
static int first_network = -1;

/* `settings` is the folder /proc/sys/net, which shows the network of whoever looks into it. */
void open_network(int settings) {
  if (first_network < 0) first_network = open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC);
  if (trusted_call(SYS_unshare, CLONE_NEWNET, 0, 0, 0, 0) != 0) die("cannot make a network namespace");
  for (size_t i = 0; i < COUNT(NETWORK_SETTINGS); i++) {
    int fd = openat(settings, NETWORK_SETTINGS[i][0], O_WRONLY | O_CLOEXEC);
    if (fd < 0 || dprintf(fd, "%s", NETWORK_SETTINGS[i][1]) < 0) die("cannot set %s", NETWORK_SETTINGS[i][0]);
    close(fd);
  }
  int fd = trusted_call(SYS_socket, AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0, 0, 0);
  struct ifreq size = {.ifr_name = "lo", .ifr_mtu = PACKET_BYTES}, state = {.ifr_name = "lo", .ifr_flags = IFF_UP};
  if (trusted_call(SYS_ioctl, fd, SIOCSIFMTU, &size, 0, 0) != 0 ||
      trusted_call(SYS_ioctl, fd, SIOCSIFFLAGS, &state, 0, 0) != 0)
    die("cannot start a loopback network");
  close(fd);
  has_network = true;
}

void close_network(void) {
  if (has_network && trusted_call(SYS_setns, first_network, CLONE_NEWNET, 0, 0, 0) != 0)
    die("cannot leave a network namespace");
  has_network = false;
}

/* With those that no process holds: closed with data to send, not yet accepted, or on their way in a message. */
long long count_sockets(void) {
  char text[64];
  long long count = 0;
  if (has_network && read_text(WHOLE_PROC "/net/sockstat", text, sizeof text))
    sscanf(text, "sockets: used %lld", &count);
  return count;
}

/* A Unix datagram could be sent to any socket in sight. Netlink is how interfaces are listed. */
bool is_private_socket(int family, int type, int protocol) {
  type &= ~(SOCK_CLOEXEC | SOCK_NONBLOCK);
  if (family == AF_UNIX) return type == SOCK_STREAM || type == SOCK_SEQPACKET;
  if (family == AF_NETLINK) return protocol == NETLINK_ROUTE;
  if (family != AF_INET && family != AF_INET6) return false;
  if (type == SOCK_STREAM) return protocol == 0 || protocol == IPPROTO_TCP;
  return type == SOCK_DGRAM && (protocol == 0 || protocol == IPPROTO_UDP);
}

/* Others may enlarge a buffer, or load code into the kernel. */
bool is_plain_option(int level, int option) {
  if (level == IPPROTO_IPV6) return option == IPV6_V6ONLY;
  if (level == IPPROTO_TCP) return option == TCP_NODELAY || option == TCP_CORK || option == TCP_QUICKACK;
  return level == SOL_SOCKET &&
         (option == SO_REUSEADDR || option == SO_REUSEPORT || option == SO_KEEPALIVE || option == SO_LINGER ||
          option == SO_RCVTIMEO || option == SO_SNDTIMEO || option == SO_BROADCAST);
}

/* Finds a path as the task would. Only what is on a writable mount is the run's own. */
static int open_own_socket(pid_t task, const char *name) {
  char link[PATH_MAX], root[PATH_MAX], folder[PATH_MAX] = "", path[2 * PATH_MAX];
  format_path(link, "/proc/%d/cwd", task);
  if (name[0] != '/' && readlink(link, folder, sizeof folder - 1) < 0) return -1;
  format_path(link, "/proc/%d/root", task);
  ssize_t root_length = readlink(link, root, sizeof root - 1);
  if (root_length < 0) return -1;
  snprintf(path, sizeof path, "%s/%s", folder + root_length, name);
  enum { OPENAT2 = 437, NO_MAGIC_LINKS = 0x02, IN_ROOT = 0x10 };
  uint64_t how[3] = {O_PATH | O_CLOEXEC, 0, NO_MAGIC_LINKS | IN_ROOT};
  int top = open(link, O_PATH | O_CLOEXEC), fd = trusted_call(OPENAT2, top, path, how, sizeof how, 0);
  if (top >= 0) close(top);
  struct statfs mount;
  if (fd < 0 || (fstatfs(fd, &mount) == 0 && !(mount.f_flags & ST_RDONLY))) return fd;
  close(fd);
  errno = EACCES;
  return -1;
}

static void on_alarm(int signal) { (void)signal; }

/* The task may have made its socket a blocking one, and we must not wait. */
static long connect_briefly(const Call *call, const void *address, size_t size) {
  enum { PIDFD_OPEN = 434, PIDFD_GETFD = 438 };
  int process = trusted_call(PIDFD_OPEN, status_field(call->task, "\nTgid:", 10), 0, 0, 0, 0);
  if (process < 0) return -errno;
  int fd = trusted_call(PIDFD_GETFD, process, call->args[0], 0, 0, 0);
  close(process);
  if (fd < 0) return -EBADF;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{.tv_usec = 2000}, {.tv_usec = 2000}}, NULL);
  long result = trusted_call(SYS_connect, fd, address, size, 0, 0) == 0 ? 0 : -errno;
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
  close(fd);
  return result;
}

/*
 * A read-only mount does not keep a program from a socket of the machine that lies in it. If we only checked the
 * address, another thread could then change it. So we connect for the task.
 */
long connect_for(const Call *call) {
  union {
    struct sockaddr_un local;
    char bytes[sizeof(struct sockaddr_storage) + 1];
  } address = {.bytes = ""};
  size_t size = (unsigned)call->args[2];
  if (size >= sizeof address.bytes) return -EINVAL;
  if (read_memory(call->task, call->args[1], &address, size) != size) return -EFAULT;
  int family = address.local.sun_family;
  if (family != AF_UNIX && family != AF_INET && family != AF_INET6 && family != AF_UNSPEC) return -EACCES;
  if (family != AF_UNIX || !address.local.sun_path[0]) return connect_briefly(call, &address, size);
  int target = open_own_socket(call->task, address.bytes + offsetof(struct sockaddr_un, sun_path));
  if (target < 0) return -errno;
  snprintf(address.local.sun_path, sizeof address.local.sun_path, "/proc/self/fd/%d", target);
  long result = connect_briefly(call, &address, sizeof address.local);
  close(target);
  return result;
}
