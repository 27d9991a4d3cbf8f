package dev.sash.function;

import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.CompositeType;

/** Flink types for generic records. Flink's POJO serializer is versioned and needs no Kryo. */
final class RecordTypes {
    private RecordTypes() {}

    @SuppressWarnings("unchecked") // A class literal cannot carry the record's type arguments.
    static <T> TypeInformation<T> of(Class<? super T> type, Map<String, TypeInformation<?>> fields) {
        return (TypeInformation<T>) Types.POJO(type, fields);
    }

    static <K, V> TypeInformation<K> keyOf(TypeInformation<WindowResult<K, V>> results) {
        return ((CompositeType<?>) results).getTypeAt("key");
    }

    static <K, V> TypeInformation<V> valueOf(TypeInformation<WindowResult<K, V>> results) {
        return ((CompositeType<?>) results).getTypeAt("value");
    }
}
