<?php
// The judge may stop PHP here, and go on in a copy of it for each case.
@mkdir('/dev/null/judge-snapshot');
error_clear_last();
$_SERVER['REQUEST_TIME'] = (int) ($_SERVER['REQUEST_TIME_FLOAT'] = microtime(true));
mt_srand(1);
