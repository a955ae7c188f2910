<?php
class Noisy { function __destruct() { echo "finalised\n"; } }

function depth($left) { return $left ? depth($left - 1) + 1 : 0; }

function tell($deed) {
    static $kept = [];
    return match ($deed) {
        'hashes' => spl_object_hash(new stdClass),
        'random' => [mt_rand(), rand(), str_shuffle('abcdef')],
        'prototypes' => [ini_set('precision', '5'), error_get_last()],
        'finalisers' => $kept[] = new Noisy,
        'hooks' => register_shutdown_function(fn () => print "hook\n"),
        'threads' => (new Fiber(fn () => Fiber::suspend(7)))->start(),
        'timers' => [usleep(2000), set_time_limit(10)],
        'input' => [ftell(STDIN), fgets(STDIN)],
        'descriptors' => [scandir('.'), (int) fopen('left', 'w')],
        'garbage' => array_sum(array_map(fn () => count(range(1, 50000)), range(1, 300))),
        'recursion' => depth(20000),
        default => '',
    };
}

$deeds = explode(' ', trim(fgets(STDIN)));
foreach ($deeds as $deed) echo json_encode(tell($deed)), "\n";
echo "done\n";
if (end($deeds) == 'exit') exit(3);
if (end($deeds) == 'throw') throw new Exception('thrown');
