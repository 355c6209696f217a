/* Decides the system calls that the filter refuses to an ordinary run, and that a hosting run may need. */

static long tell_cores(const Call *call) {
  cpu_set_t cores = shown_cores();
  size_t size = least((unsigned)call->args[1], sizeof cores);
  return write_memory(call->task, call->args[2], &cores, size) ? (long)size : -EFAULT;
}

/* The only terminals that it can open are its own. Nothing here types into one, or changes its driver. */
static bool is_plain_request(unsigned request) {
  static const unsigned requests[] = {
      TCSETS,         TCSETSW,        TCSETSF,       TCSBRK,       TCFLSH,       TIOCSWINSZ,   TIOCGPGRP,
      TIOCSPGRP,      TIOCSCTTY,      TIOCNOTTY,     TIOCGSID,     TIOCGPTN,     TIOCSPTLCK,   TIOCGPTPEER,
      TCGETS_2,       TCSETS_2,       TCSETS_2 + 1,  TCSETS_2 + 2, SIOCGIFCONF,  SIOCGIFFLAGS, SIOCGIFADDR,
      SIOCGIFNETMASK, SIOCGIFBRDADDR, SIOCGIFHWADDR, SIOCGIFMTU,   SIOCGIFINDEX, SIOCGIFNAME};
  for (size_t i = 0; i < COUNT(requests); i++) {
    if (requests[i] == request) return true;
  }
  return false;
}

/* False if the call is left to the ordinary rules. `decide_hosted` returns the same. */
static bool decide_networked(const Call *call) {
  switch (call->number) {
  case SYS_socket: return is_private_socket(call->args[0], call->args[1], call->args[2]);
  case SYS_ioctl: return is_plain_request(call->args[1]);
  case SYS_connect: answer_or_repeat(call, connect_for(call)); return true;
  case SYS_setsockopt:
    if (!is_plain_option(call->args[1], call->args[2])) skip_call(call, 0);
    return true;
  /* A file that is parked in a message lies on a tmpfs of the run, and is counted there. */
  case SYS_sendmsg:
  case SYS_sendmmsg:
  case SYS_recvmmsg:
  case SYS_bind:
  case SYS_listen:
  case SYS_accept:
  case SYS_accept4: return true;
  default: return false;
  }
}

bool decide_hosted(const Call *call, const char *work_folder) {
  switch (call->number) {
  case SYS_ptrace: answer_or_repeat(call, trace_for(call)); return true;
  case SYS_wait4: decide_wait(call); return true;
  case SYS_sched_getaffinity:
    skip_call(call, tell_cores(call));
    return true;
    /* Tools give up or complain without these, and lose nothing if they do nothing. */
  case SYS_setpriority: skip_call(call, call->args[1] == 0 ? 0 : -EPERM); return true;
#ifdef __x86_64__
  case SYS_chown:
  case SYS_lchown:
#endif
  case SYS_fchown:
  case SYS_fchownat:
    /* Under namespaces, the mounts already bound them. */
    if (!has_network) skip_call(call, change_metadata(call, work_folder));
    return true;
  case SYS_sync:
  case SYS_syncfs: skip_call(call, 0); return true;
  default: return has_network && decide_networked(call);
  }
}
