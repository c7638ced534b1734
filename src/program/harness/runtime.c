/* The half of the C++ harness that no solution changes: the entry point, and bytes in and out.
 *
 * It is linked with code whose globals may be named `read` or `write`, so it asks the kernel directly. */

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { REPLY_FD = 3, BROKEN = 70 };

struct buffer {
    char* bytes;
    size_t size, capacity;
};

static struct buffer arguments, reply;
static size_t taken;

void casejudge_call(void);

void casejudge_refuse(const char* why) {
    syscall(SYS_write, STDERR_FILENO, why, strlen(why));
    _exit(BROKEN);
}

static void* allocated(void* memory) {
    if (!memory) casejudge_refuse("std::bad_alloc");
    return memory;
}

static void make_room(struct buffer* buffer, size_t more) {
    if (buffer->capacity - buffer->size >= more) return;
    buffer->capacity = 2 * buffer->capacity + more;
    buffer->bytes = allocated(realloc(buffer->bytes, buffer->capacity));
}

/* Room for the solution's object. Its members start as zeros, like globals, and take no memory until
 * they are touched. Under sanitizers they start as garbage, so that reading one too early shows. */
void* casejudge_allocate(unsigned long size) {
#ifdef CASEJUDGE_SANITIZE
    return memset(allocated(malloc(size)), 0xbe, size);
#else
    return allocated(calloc(1, size));
#endif
}

const char* casejudge_take(unsigned long size) {
    if (arguments.size - taken < size) casejudge_refuse("the arguments were cut short");
    taken += size;
    return arguments.bytes + taken - size;
}

void casejudge_put(const void* bytes, unsigned long size) {
    if (size == 0) return;
    make_room(&reply, size);
    memcpy(reply.bytes + reply.size, bytes, size);
    reply.size += size;
}

/* Before the user's globals are made, since their constructors might read standard input. */
__attribute__((constructor(102))) static void read_arguments(void) {
    for (;;) {
        make_room(&arguments, 1024);
        long count = syscall(SYS_read, STDIN_FILENO, arguments.bytes + arguments.size, arguments.capacity - arguments.size);
        if (count <= 0) return;
        arguments.size += count;
    }
}

/* The linker starts here, and leaves a `main` of the user's own uncalled. */
int __wrap_main(void) {
    casejudge_call();
    for (size_t sent = 0; sent < reply.size;) {
        long count = syscall(SYS_write, REPLY_FD, reply.bytes + sent, reply.size - sent);
        if (count <= 0) casejudge_refuse("the result could not be sent");
        sent += count;
    }
    return 0;
}
