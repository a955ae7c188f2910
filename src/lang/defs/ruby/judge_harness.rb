# Calls one function, given its file and its name. A top-level `def` replaces a method of Kernel for
# everyone, so every call here has a receiver, and the harness defines no constant.
decode = lambda do |words|
  word = words.shift
  body = word[1..]
  case word[0]
  when "i", "l" then body.to_i
  when "d" then { "inf" => Float::INFINITY, "-inf" => -Float::INFINITY, "NaN" => Float::NAN }[body] || body.to_f
  when "b" then body == "1"
  when "s" then [body].pack("H*").force_encoding("UTF-8")
  else Array.new(body.to_i) { decode.call(words) }
  end
end

encode = lambda do |value, text, depth|
  case value
  when Integer then text << "l#{value}\n"
  when Float, Rational then text << "d#{value.to_f}\n"
  when true, false then text << (value ? "b1\n" : "b0\n")
  when String then text << "s#{value.unpack1("H*")}\n"
  when Array
    next text << "x#{"an array that holds itself".unpack1("H*")}\n" if depth > 64

    text << "a#{value.length}\n"
    value.each { |item| encode.call(item, text, depth + 1) }
  else text << "x#{value.inspect[0, 200].unpack1("H*")}\n"
  end
  text
end

find = lambda do |name, modules|
  main = TOPLEVEL_BINDING.receiver
  is_own = ->(holder) { holder.method_defined?(name, false) || holder.private_method_defined?(name, false) }
  next main if is_own.call(Object) || is_own.call(main.singleton_class)

  owners = modules.call.select { |owner| is_own.call(owner) || is_own.call(owner.singleton_class) }
  preferred = owners.select { |owner| owner.name.split("::").last == "Solution" }
  owners = preferred unless preferred.empty?
  Kernel.abort("`#{name}` is defined nowhere at the top level") if owners.empty?
  Kernel.abort("`#{name}` is defined in several classes; name one of them `Solution`") if owners.length > 1
  owner = owners.first
  next owner if is_own.call(owner.singleton_class)

  Class === owner ? owner.new : Object.new.extend(owner)
end

path, name = ARGV.shift(2)
words = IO.new(3).read.split
arguments = []
arguments << decode.call(words) until words.empty?
channel = IO.new(4, "w")
channel.sync = true
# Keeps what was printed before a time limit or an `exit!`.
STDOUT.sync = true

known = ObjectSpace.each_object(Module).to_a
Kernel.require(path)
receiver = find.call(name, -> { (ObjectSpace.each_object(Module).to_a - known).select(&:name) })
channel.write("call\n")
channel.write(encode.call(receiver.__send__(name, *arguments), +"", 0), "end\n")
# Threads and `at_exit` blocks must not hold up the answer.
Process.exit!(0)
