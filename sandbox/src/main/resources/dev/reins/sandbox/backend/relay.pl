# The first process of a sandbox on Linux. It joins the sandbox's loopback to Reins through two Unix sockets, and ends when
# its stdin does, which makes the kernel kill all other processes inside. It is in Perl because that starts in milliseconds.
#
# It prints the port that leads to the proxy. Then each line of stdin is a port to lead to the same port of the host, through the
# proxy, and is answered with a line. Who connects to the inbound socket sends a port as two bytes, and gets one byte back if a
# server inside has accepted the connection.
use strict;
use warnings;
use Socket qw(AF_UNIX AF_INET AF_INET6 SOCK_STREAM SOMAXCONN INADDR_LOOPBACK IN6ADDR_LOOPBACK IPPROTO_TCP TCP_NODELAY
    pack_sockaddr_un pack_sockaddr_in pack_sockaddr_in6 unpack_sockaddr_in);

my ($proxy_socket, $inbound_socket) = @ARGV;
local $SIG{CHLD} = 'IGNORE';
local $SIG{PIPE} = 'IGNORE';

# Each listener, with the function that opens the other end for a connection to it.
my @listeners;

sub listen_on {
    my ($family, $address, $open_other_end) = @_;
    socket my $listener, $family, SOCK_STREAM, 0 or return;
    bind $listener, $address or return;
    listen $listener, SOMAXCONN or return;
    setsockopt $listener, IPPROTO_TCP, TCP_NODELAY, 1;
    push @listeners, [$listener, $open_other_end];
    return $listener;
}

sub connect_to {
    my ($family, $address) = @_;
    socket my $socket, $family, SOCK_STREAM, 0 or return;
    connect $socket, $address or return;
    setsockopt $socket, IPPROTO_TCP, TCP_NODELAY, 1;
    return $socket;
}

sub open_proxy {
    return connect_to(AF_UNIX, pack_sockaddr_un($proxy_socket));
}

sub open_host_port {
    my ($port) = @_;
    my $proxy = open_proxy() or return;
    syswrite $proxy, "CONNECT localhost:$port HTTP/1.1\r\n\r\n";
    my $head = q{};
    while ($head !~ /\r\n\r\n\z/xms) {
        sysread $proxy, $head, 1, length $head or return;
    }
    return $head =~ /\A\S+[ ]200/xms ? $proxy : undef;
}

sub open_inner_port {
    my ($client) = @_;
    sysread $client, my $bytes, 2 or return;
    my $port   = unpack 'n', $bytes;
    my $server = connect_to(AF_INET, pack_sockaddr_in($port, INADDR_LOOPBACK))
        || connect_to(AF_INET6, pack_sockaddr_in6($port, IN6ADDR_LOOPBACK));
    syswrite $client, '1' if $server;
    return $server;
}

sub copy {
    my ($from, $to) = @_;
    while (my $count = sysread $from, my $bytes, 262_144) {
        my $sent = 0;
        while ($sent < $count) {
            $sent += syswrite($to, $bytes, $count - $sent, $sent) // return shutdown $from, 2;
        }
    }
    return shutdown $to, 1;
}

# Serves a connection in two processes, one for each direction.
sub serve {
    my ($listener, $open_other_end) = @_;
    accept my $client, $listener or return;
    return if fork // 1;
    @listeners = ();
    my $other = $open_other_end->($client) or exit;
    (fork // exit) ? copy($client, $other) : copy($other, $client);
    exit;
}

sub forward_next_port {
    sysread STDIN, my $line, 16 or exit;
    my $port = int $line;
    listen_on(AF_INET,  pack_sockaddr_in($port, INADDR_LOOPBACK),   sub { open_host_port($port) });
    listen_on(AF_INET6, pack_sockaddr_in6($port, IN6ADDR_LOOPBACK), sub { open_host_port($port) });
    return syswrite STDOUT, "$port\n";
}

listen_on(AF_UNIX, pack_sockaddr_un($inbound_socket), \&open_inner_port) or die "Cannot listen at $inbound_socket: $!\n";
my $proxy = listen_on(AF_INET, pack_sockaddr_in(0, INADDR_LOOPBACK), \&open_proxy) or die "Cannot listen on loopback: $!\n";
syswrite STDOUT, (unpack_sockaddr_in(getsockname $proxy))[0] . "\n";
open STDERR, '>', '/dev/null' or exit 1;

while (1) {
    my $ready = q{};
    vec($ready, fileno $_, 1) = 1 for *STDIN, map { $_->[0] } @listeners;
    next if select($ready, undef, undef, undef) < 1;
    serve(@{$_}) for grep { vec $ready, fileno $_->[0], 1 } @listeners;
    forward_next_port() if vec $ready, fileno STDIN, 1;
}
