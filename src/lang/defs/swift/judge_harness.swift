// Reads and writes whatever types the student declared. It shares their module, so it uses only reserved
// names, and names the library's types in full in case they have an `Array` or a `Sequence` of their own.

protocol __JudgeLong: Swift.BinaryInteger {}
extension Swift.Int: __JudgeLong {}
extension Swift.Int64: __JudgeLong {}

// One reader for each of the signature's types. A parameter that cannot hold it does not compile.
func __judge_int<T: Swift.SignedInteger>() -> T { T(__judge_read_integer()) }
func __judge_long<T: __JudgeLong>() -> T { T(__judge_read_integer()) }
func __judge_double() -> Swift.Double { __judge_read_double() }
func __judge_bool() -> Swift.Bool { __judge_read_integer() != 0 }

func __judge_string() -> Swift.String {
    var length: Swift.UInt64 = 0
    let start = __judge_read_string(&length)
    return Swift.String(decoding: Swift.UnsafeRawBufferPointer(start: start, count: Swift.Int(length)), as: Swift.UTF8.self)
}

func __judge_array<T>(_ element: () -> T) -> [T] { (0..<Swift.Int(__judge_read_integer())).map { _ in element() } }

protocol __JudgeResult { func __judge_write() }

func __judge_tag(_ letter: Swift.Unicode.Scalar) -> Swift.CChar { Swift.CChar(letter.value) }

extension __JudgeResult where Self: Swift.BinaryInteger {
    func __judge_write() {
        guard let exact = Swift.Int64(exactly: self) else { return __judge_write_other("\(self)") }
        __judge_write_integer(__judge_tag("l"), exact)
    }
}
extension __JudgeResult where Self: Swift.BinaryFloatingPoint {
    func __judge_write() { __judge_write_double(Swift.Double(self)) }
}
extension __JudgeResult where Self: Swift.StringProtocol {
    func __judge_write() { __judge_write_string(Swift.String(self), Swift.UInt64(utf8.count)) }
}
extension Swift.Int: __JudgeResult {}
extension Swift.Int32: __JudgeResult {}
extension Swift.Int64: __JudgeResult {}
extension Swift.UInt: __JudgeResult {}
extension Swift.UInt64: __JudgeResult {}
extension Swift.Float: __JudgeResult {}
extension Swift.Double: __JudgeResult {}
extension Swift.String: __JudgeResult {}
extension Swift.Substring: __JudgeResult {}

extension Swift.Bool: __JudgeResult {
    func __judge_write() { __judge_write_integer(__judge_tag("b"), self ? 1 : 0) }
}

extension Swift.Array: __JudgeResult {
    func __judge_write() {
        __judge_write_integer(__judge_tag("a"), Swift.Int64(endIndex))
        for item in self { __judge_result(item) }
    }
}

extension Swift.Optional: __JudgeResult {
    func __judge_write() {
        if let value = self { __judge_result(value) } else { __judge_write_other("nil") }
    }
}

func __judge_result<T>(_ value: T) {
    if let known = value as? __JudgeResult { known.__judge_write() } else { __judge_write_other("\(value)") }
}
