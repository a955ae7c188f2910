# Loads RubyGems only when a library such as `prime` needs it, since that takes longer than a small case.
module Kernel
  alias __judge_require require

  def require(name)
    __judge_require(name)
  rescue LoadError
    raise if defined?(::Gem)

    __judge_require("rubygems")
    require(name)
  end
  private :require, :__judge_require
end

autoload :Set, "set" unless defined?(Set)
