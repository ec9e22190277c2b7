using System;
using System.Collections.Generic;
using System.Globalization;
using System.Json;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    // Fills only what Unity's serializer does: public fields that are not readonly, in classes marked Serializable.
    public static class JsonUtility
    {
        // Parsing is slow, and the tests read each level several times in a row.
        static string lastText;
        static JsonValue last;
        static readonly Dictionary<Type, Dictionary<string, FieldInfo>> fieldsOf = new Dictionary<Type, Dictionary<string, FieldInfo>>();

        public static T FromJson<T>(string json)
        {
            if (string.IsNullOrEmpty(json)) return default(T);
            if (json != lastText) last = JsonValue.Parse(json);
            lastText = json;
            return (T)Bind(last, typeof(T));
        }

        static object Bind(JsonValue value, Type type)
        {
            if (type == typeof(string)) return (string)value;
            if (type == typeof(bool)) return (bool)value;
            if (type == typeof(int)) return (int)value;
            if (type == typeof(double)) return double.Parse(value.ToString(), CultureInfo.InvariantCulture);
            if (type.IsArray && !type.GetElementType().IsArray)
            {
                var array = Array.CreateInstance(type.GetElementType(), value.Count);
                for (int i = 0; i < value.Count; i++) array.SetValue(Bind(value[i], type.GetElementType()), i);
                return array;
            }
            if (type.IsArray || type.IsGenericType || !type.IsSerializable) throw new NotSupportedException($"Unity would leave {type} empty");
            object filled = Activator.CreateInstance(type);
            if (!fieldsOf.ContainsKey(type)) fieldsOf[type] = type.GetFields(BindingFlags.Public | BindingFlags.Instance).Where(f => !f.IsInitOnly).ToDictionary(f => f.Name);
            foreach (FieldInfo field in fieldsOf[type].Values)
            {
                if (value.ContainsKey(field.Name)) field.SetValue(filled, Bind(value[field.Name], field.FieldType));
                else if (field.GetValue(filled) == null) throw new NotSupportedException($"Unity would make an empty {type.Name}.{field.Name}, so null cannot mean that it is missing");
            }
            return filled;
        }
    }
}
