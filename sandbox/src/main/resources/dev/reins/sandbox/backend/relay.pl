#!/usr/bin/perl
# The first process of a sandbox on Linux. It joins the sandbox's loopback to Reins through two Unix sockets, and ends when
# its stdin does, which makes the kernel kill all other processes inside. It is in Perl because that starts in milliseconds.
#
# It prints the port that leads to the proxy. Then each line of stdin is a port to lead to the same port of the host, through the
# proxy, and is answered with a line. Who connects to the inbound socket sends a port as two bytes, and gets one byte back if a
# server inside has accepted the connection.
use strict;

# The modules Socket and warnings would take longer to load than all the rest. These are Linux's numbers.
my ($UNIX, $INET, $INET6, $STREAM, $TCP, $NO_DELAY) = (1, 2, 10, 1, 6, 1);

my ($proxy_socket, $inbound_socket) = @ARGV;
local $SIG{CHLD} = 'IGNORE';
local $SIG{PIPE} = 'IGNORE';

# Each listener, with the function that opens the other end for a connection to it.
my @listeners;

sub unix_address {
    my ($path) = @_;
    return pack 'S Z108', $UNIX, $path;
}

# 127.0.0.1 and ::1.
sub loopback_addresses {
    my ($port) = @_;
    return (pack('S n C4 x8', $INET, $port, 127, 0, 0, 1), pack('S n x19 C x4', $INET6, $port, 1));
}

sub listen_on {
    my ($address, $open_other_end) = @_;
    socket my $listener, unpack('S', $address), $STREAM, 0 or return;
    bind $listener, $address or return;
    listen $listener, 512 or return;
    setsockopt $listener, $TCP, $NO_DELAY, 1;
    push @listeners, [$listener, $open_other_end];
    return $listener;
}

sub connect_to {
    my ($address) = @_;
    socket my $socket, unpack('S', $address), $STREAM, 0 or return;
    connect $socket, $address or return;
    setsockopt $socket, $TCP, $NO_DELAY, 1;
    return $socket;
}

# Reins begins to listen while the first command starts.
sub open_proxy {
    for (1 .. 2000) {
        my $proxy = connect_to(unix_address($proxy_socket));
        return $proxy if $proxy;
        # Time::HiRes is not in the Perl that every system has.
        select undef, undef, undef, 0.005;    ## no critic (ProhibitSleepViaSelect)
    }
    return;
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
    my ($version4, $version6) = loopback_addresses(unpack 'n', $bytes);
    my $server = connect_to($version4) || connect_to($version6);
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
    listen_on($_, sub { open_host_port($port) }) for loopback_addresses($port);
    return syswrite STDOUT, "$port\n";
}

listen_on(unix_address($inbound_socket), \&open_inner_port) or die "Cannot listen at $inbound_socket: $!\n";
my $proxy = listen_on((loopback_addresses(0))[0], \&open_proxy) or die "Cannot listen on loopback: $!\n";
syswrite STDOUT, unpack('x2 n', getsockname $proxy) . "\n";
open STDERR, '>', '/dev/null' or exit 1;

while (1) {
    my $ready = q{};
    vec($ready, fileno $_, 1) = 1 for *STDIN, map { $_->[0] } @listeners;
    next if select($ready, undef, undef, undef) < 1;
    serve(@{$_}) for grep { vec $ready, fileno $_->[0], 1 } @listeners;
    forward_next_port() if vec $ready, fileno STDIN, 1;
}
