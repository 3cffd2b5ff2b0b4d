#pragma once

#include <any>

namespace zoo {

/// A `std::any` that can be compared.
class AnyValue {
public:
    AnyValue() = default;
    template <class Value>
    explicit AnyValue(Value value)
        : m_value(std::move(value)), m_equal([](const AnyValue& a, const AnyValue& b) {
              return b.get<Value>() && *a.get<Value>() == *b.get<Value>();
          })
    {
    }

    /// Null unless it holds this type.
    template <class Value>
    const Value* get() const
    {
        return std::any_cast<Value>(&m_value);
    }
    bool operator==(const AnyValue& other) const { return m_equal ? m_equal(*this, other) : !other.m_equal; }

private:
    std::any m_value;
    bool (*m_equal)(const AnyValue&, const AnyValue&) = nullptr;
};

} // namespace zoo
