<?php
// Calls one function, given its file and its name. It has a namespace of its own and no global variable.

namespace __judge;

final class Harness
{
    private static string $name;

    /** Takes our arguments out of the submission's sight, and gives its path. */
    public static function path(): string
    {
        [, $path, self::$name] = $GLOBALS['argv'];
        $GLOBALS['argv'] = [$path];
        $GLOBALS['argc'] = 1;
        return $path;
    }

    public static function call(): void
    {
        $input = fopen('php://fd/3', 'r');
        $arguments = [];
        while (($word = fgets($input)) !== false) {
            $arguments[] = self::decode($word, $input);
        }
        $function = self::find(self::$name);
        $channel = fopen('php://fd/4', 'w');
        fwrite($channel, "call\n");
        fwrite($channel, self::encode($function(...$arguments), 0) . "end\n");
    }

    /** @param resource $input */
    private static function decode(string $word, $input): mixed
    {
        $body = substr($word, 1, -1);
        if ($word[0] === 'a') {
            for ($items = [], $left = (int) $body; $left > 0; $left--) {
                $items[] = self::decode(fgets($input), $input);
            }
            return $items;
        }
        return match ($word[0]) {
            'i', 'l' => (int) $body,
            'd' => ['inf' => INF, '-inf' => -INF, 'NaN' => NAN][$body] ?? (float) $body,
            'b' => $body === '1',
            's' => hex2bin($body),
        };
    }

    private static function encode(mixed $value, int $depth): string
    {
        $items = $depth < 64 ? self::asList($value) : null;
        if ($items !== null) {
            $text = 'a' . count($items) . "\n";
            foreach ($items as $item) {
                $text .= self::encode($item, $depth + 1);
            }
            return $text;
        }
        return match (true) {
            is_int($value) => "l$value",
            is_float($value) => 'd' . (is_finite($value) ? sprintf('%.17e', $value) : $value),
            is_bool($value) => $value ? 'b1' : 'b0',
            is_string($value) => 's' . bin2hex($value),
            is_array($value) => 'x' . bin2hex('an array with keys of its own (`array_values` drops them)'),
            default => 'x' . bin2hex(get_debug_type($value)),
        } . "\n";
    }

    /** Keys may have gaps, as after `array_filter`, or have been filled out of order, but not both. */
    private static function asList(mixed $value): ?array
    {
        $items = $value instanceof \SplFixedArray ? $value->toArray() : $value;
        if (!is_array($items)) {
            return null;
        }
        [$last, $rises, $isDense] = [-1, true, true];
        foreach ($items as $key => $_) {
            $rises = $rises && is_int($key) && $key > $last;
            $isDense = $isDense && is_int($key) && $key >= 0 && $key < count($items);
            $last = $key;
        }
        return $rises || ($isDense && ksort($items)) ? $items : null;
    }

    private static function find(string $name): callable
    {
        $isNamed = fn (string $full, string $short): bool => strcasecmp(substr(strrchr("\\$full", '\\'), 1), $short) === 0;
        foreach (get_defined_functions()['user'] as $function) {
            if ($isNamed($function, $name)) {
                return $function;
            }
        }
        if (($GLOBALS[$name] ?? null) instanceof \Closure) {
            return $GLOBALS[$name];
        }
        $hasIt = function (string $class) use ($name): bool {
            $owner = new \ReflectionClass($class);
            return $class !== self::class && $owner->isUserDefined() && $owner->hasMethod($name)
                && ($owner->getMethod($name)->isStatic() || !$owner->isAbstract());
        };
        $owners = array_filter(get_declared_classes(), $hasIt);
        $owners = array_filter($owners, fn (string $class): bool => $isNamed($class, 'Solution')) ?: $owners;
        if (count($owners) !== 1) {
            $found = $owners ? 'in several classes; name one of them `Solution`' : 'nowhere at the top level';
            fwrite(STDERR, "`$name` is defined $found\n");
            exit(1);
        }
        $owner = reset($owners);
        $method = new \ReflectionMethod($owner, $name);
        return $method->getClosure($method->isStatic() ? null : new $owner());
    }
}

// Outside any function, so that the submission's top-level variables are globals.
require_once Harness::path();
Harness::call();
