#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace zoo {

/// The classes that implement an interface, by the names that settings call them.
template <class Interface, class... Arguments>
class Registry {
public:
    struct Entry {
        std::string name;
        std::unique_ptr<Interface> (*make)(Arguments...);
    };

    template <class Implementation>
    static Entry entry(std::string_view name)
    {
        return {std::string(name), [](Arguments... arguments) -> std::unique_ptr<Interface> {
                    return std::make_unique<Implementation>(std::forward<Arguments>(arguments)...);
                }};
    }

    Registry(std::initializer_list<Entry> entries) : m_entries(entries) {}

    std::vector<std::string> names() const
    {
        std::vector<std::string> all;
        all.reserve(m_entries.size());
        for (const Entry& known : m_entries)
            all.push_back(known.name);
        return all;
    }

    std::unique_ptr<Interface> make(std::string_view name, Arguments... arguments) const
    {
        for (const Entry& known : m_entries)
            if (known.name == name)
                return known.make(std::forward<Arguments>(arguments)...);
        throw std::logic_error("Nothing is registered as " + std::string(name));
    }

private:
    std::vector<Entry> m_entries;
};

} // namespace zoo
