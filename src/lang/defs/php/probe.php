<?php
// Uses a file, the collector and the clock. Its shutdown function prints the input.
file_put_contents('line', fgets(STDIN));
gc_collect_cycles();
usleep(1000);
register_shutdown_function(function () {
    echo file_get_contents('line');
});
